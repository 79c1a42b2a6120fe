// Rules about dropping data, through a database's client or a framework's tasks.
import type { RuleId } from '../rules';
import type { Command } from '../shell/command';
import { isHelpOrDryRun } from '../shell/options';

const CLIENTS =
  /^(psql|pgcli|mysql|mariadb|mycli|sqlite3?|duckdb|sqlcmd|sqlplus|cqlsh|cockroach|clickhouse(-client)?|snowsql|bq|turso|wrangler|mongo(sh)?|cypher-shell)$/;

/** Each is tested on a command's name and arguments, joined by spaces. */
const TASKS = [
  /^(dropdb|mysqladmin .*\bdrop|(pg_restore .*--clean|mongorestore .*--drop))\b/,
  /^(redis|valkey)-cli .*\bflush(all|db)\b/i,
  /\bprisma (migrate reset|db push .*--(force-reset|accept-data-loss))/,
  /^(rails|rake|mix|sequelize(-cli)?|typeorm) .*\b(db:(drop|reset|purge|schema:load|migrate:(reset|undo:all))|ecto\.(drop|reset)|schema:drop)\b/,
  /\b(manage\.py|django-admin) (flush|reset_db|migrate \w+ zero)\b/,
  /\b(artisan (migrate:(fresh|reset|refresh)|db:wipe)|doctrine:(database|schema):drop)\b/,
  /^(alembic downgrade base|knex migrate:rollback .*--all|flyway .*\bclean|liquibase .*\bdrop-?all|dotnet ef database drop|(diesel|sqlx) (database|db) (drop|reset))\b/i,
  /^(supabase db reset .*--(linked|db-url)|heroku pg:reset|etcdctl del .*--prefix|kafka-topics(\.sh)? .*--delete)\b/,
];

export function* checkDatabases({ name, args, input, innerCount }: Command): Iterable<RuleId> {
  if (innerCount > 0 || isHelpOrDryRun(args)) return;
  const line = [name, ...args]
    .join(' ')
    .slice(0, 1000)
    .replace(/^(pnpm|yarn|bun) /, '');
  const isProgram = !/^(echo|printf|grep|rg|git|gh|sed|awk)$/.test(name);
  if (isProgram && TASKS.some((task) => task.test(line))) yield 'drop-data';
  const texts = [...args.map((arg) => arg.replace(/^(--\w+=|-[ce](?=\w+ ))/, '')), input ?? ''];
  if ((CLIENTS.test(name) || /^(redis|valkey)-cli$/.test(name)) && texts.some(dropsData))
    yield 'drop-data';
}

/** Whether text for a database drops something, or changes every row. Its strings are only data. */
export function dropsData(text: string): boolean {
  const code = text.replace(/'[^']*'|--[^\n]*|\/\*[^]*?(\*\/|$)/g, ' ');
  if (
    /\.(drop(Database)?\(|(deleteMany|remove)\(\s*(\{\s*\})?\s*\))|^\s{0,9}flush(all|db)\b/im.test(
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
