// Rules about dropping data, through a database's client or a framework's tasks.
import type { RuleId } from '../rules';
import { getProgramName, type Command } from '../shell/command';
import { isHelpOrDryRun } from '../shell/options';
import { isOneOf, matchesArguments } from '../words';

const CLIENTS =
  'psql pgcli mysql mariadb mycli sqlite sqlite3 duckdb sqlcmd sqlplus cqlsh cockroach clickhouse clickhouse-client snowsql bq turso wrangler mongo mongosh cypher-shell redis-cli valkey-cli';

/** By program, the arguments that drop data, joined by spaces. */
const TASKS: Readonly<Record<string, RegExp>> = {
  dropdb: /^/,
  'mysqladmin mongorestore': /\bdrop\b/,
  pg_restore: /--clean\b/,
  prisma: /^(migrate reset|db push .*--(force-reset|accept-data-loss))/,
  'rails rake mix sequelize sequelize-cli typeorm artisan console':
    /\b(db:(drop|reset|purge|wipe|schema:load|migrate:(reset|undo:all))|ecto\.(drop|reset)|(schema|database):drop|migrate:(fresh|reset|refresh))\b/,
  'manage.py django-admin': /^(flush|reset_db|migrate \w+ zero)\b/,
  alembic: /^downgrade base\b/,
  knex: /^migrate:rollback .*--all/,
  'flyway liquibase': /\b(clean|drop-?all)\b/i,
  'dotnet diesel sqlx': /^(ef )?(database|db) (drop|reset)\b/,
  supabase: /^db reset .*--(linked|db-url)/,
  heroku: /^pg:reset\b/,
  etcdctl: /^del .*--prefix/,
  'kafka-topics kafka-topics.sh': /--delete\b/,
};

export function* checkDatabases({ name, args, input, innerCount }: Command): Iterable<RuleId> {
  if (innerCount > 0 || isHelpOrDryRun(args)) return;
  // A task may be started as in `python manage.py flush`.
  const isLauncher = name.startsWith('python') || isOneOf(name, 'php ruby');
  const [program = '', ...rest] = isLauncher ? args : [name, ...args];
  if (matchesArguments(TASKS, getProgramName(program), rest)) yield 'drop-data';
  if (!isOneOf(name, CLIENTS)) return;
  const texts = args.map((arg) => arg.replace(/^(--\w+=|-[ce](?=\w+ ))/, ''));
  if ([...texts, input ?? ''].some(dropsData)) yield 'drop-data';
}

/** Whether text for a database drops something, or changes every row. Its strings are only data. */
export function dropsData(text: string): boolean {
  const code = text.replace(/'[^']*'|--[^\n]*|\/\*[^]*?(\*\/|$)/g, ' ');
  if (
    /\.(drop(Database)?\(|(deleteMany|remove)\(\s*(\{\s*\}\s*)?\))|^\s{0,9}flush(all|db)\b/im.test(
      code,
    )
  )
    return true;
  return code.split(';').some((part) => {
    const statement = part.trim();
    if (/^(drop\s+(table|database|schema|keyspace|owned)|truncate)\s/i.test(statement)) return true;
    if (/^alter\s+table\s[^]*\sdrop\s+column\b/i.test(statement)) return true;
    const isLimited = /\bwhere\b(?!\s+(1\s*=\s*1|true)$)/i.test(statement);
    return /^(delete\s+from\s|update\s+\S+\s+set\s)/i.test(statement) && !isLimited;
  });
}
