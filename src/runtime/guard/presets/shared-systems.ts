// Rules about systems that other people rely on: infrastructure, clusters, clouds and forges.
import type { RuleId } from '../rules';
import { getFeeders, type Command } from '../shell/command';
import { isHelpOrDryRun, Options } from '../shell/options';
import { isOneOf, isOption, splitName } from '../words';

interface Tool {
  programs: string;
  /** Its options that take a value, so that no value is mistaken for a subcommand. */
  values?: string;
  /** Each is tested on its operands, joined by spaces. A second pattern must match its arguments. */
  rules: readonly [RuleId, action: RegExp, args?: RegExp][];
}

const PRODUCTION = /(^|[\s=/_.-])(prod|production|prd)($|[\s/_.-])/i;
const DELETES =
  /^(?!(config|components|extension|alias|auth) )([\w-]+[ :]){0,4}?(delete|destroy|purge|rm|remove|terminate)(-[a-z]+)?( |$)/;

const TOOLS: readonly Tool[] = [
  {
    programs: 'terraform tofu terragrunt',
    rules: [
      [
        'infrastructure',
        /^(run(-all)? )?(apply|destroy|force-unlock|taint|import|state (rm|mv|push)|workspace delete)\b/,
      ],
    ],
  },
  {
    programs: 'pulumi',
    values: '-s --stack -C --cwd',
    rules: [['infrastructure', /^(up|update|destroy|down|stack rm|state delete)\b/]],
  },
  {
    programs: 'cdk aws-cdk cdktf sam serverless sls sst azd helmfile',
    values: '--profile --stage -s --app -a -e -f',
    rules: [['infrastructure', /^(deploy|destroy|delete|remove|down|up|apply|sync)\b/]],
  },
  {
    programs: 'kubectl oc k',
    values: '-n --namespace --context --kubeconfig --cluster --user -s --server -l -f -o --as',
    rules: [
      ['cluster-delete', /^(delete|drain)\b/],
      ['cluster-delete', /^(apply|replace|scale)\b/, / --(prune|force|replicas[= ]0)( |$)/],
      [
        'production-change',
        /^(apply|replace|scale|patch|edit|set|cordon|rollout (restart|undo))\b/,
        PRODUCTION,
      ],
      ['open-access', /^create clusterrolebinding\b/, /cluster-admin/],
    ],
  },
  {
    programs: 'helm',
    values: '-n --namespace --kube-context --kubeconfig',
    rules: [
      ['cluster-delete', /^(uninstall|delete|del|un)\b/],
      ['infrastructure', /^rollback\b/],
      ['production-change', /^(install|upgrade)\b/, PRODUCTION],
    ],
  },
  {
    programs: 'eksctl kops argocd flux velero nomad',
    rules: [['cluster-delete', /^(\w+ )?(delete|uninstall|stop)\b/]],
  },
  {
    programs: 'ansible ansible-playbook',
    rules: [
      [
        'production-change',
        /^/,
        /^(?!.* (-C|--check|--syntax-check|--list-\w+|ping)\b).*\bprod(uction)?\b/,
      ],
    ],
  },
  {
    programs: 'aws',
    values: '--profile --region --endpoint-url --output --query',
    rules: [
      [
        'cloud-delete',
        /^\S+ ((batch-)?(delete|terminate|deregister|purge)-|schedule-key-deletion|stop-(db-)?instance|rm\b|rb\b)/,
      ],
      ['infrastructure', /^route53 change-/],
      ['production-change', /^\S+ (update|modify|put|reboot)-/, PRODUCTION],
      ['cloud-delete', /^s3 sync\b/, / --delete\b/],
      [
        'infrastructure',
        /^cloudformation (deploy|(create|update)-stack|execute-change-set)\b/,
        /^(?!.*--no-execute-changeset)/,
      ],
      [
        'open-access',
        /^\S+ (put|attach|authorize|cp|sync)\b/,
        /public-read|AdministratorAccess|0\.0\.0\.0\/0/,
      ],
    ],
  },
  {
    programs: 'gcloud gsutil bq az doctl hcloud linode-cli oci rclone s3cmd mc vault consul',
    values:
      '--project --account --configuration --subscription -g -n --name --filter --format --query',
    rules: [
      ['cloud-delete', DELETES],
      ['cloud-delete', /^(rb|sync|secrets disable|kv metadata delete)\b/],
      ['cloud-delete', /^(storage )?rsync\b/, / (-\w*d\w*|--delete[\w-]*)( |$)/],
      ['infrastructure', /^deployment \w+ create\b/],
      ['open-access', /\b(add-iam-policy-binding|iam ch)\b/, /allUsers|roles\/owner/],
      ['infrastructure', /^(run|app|functions) deploy\b/],
    ],
  },
  {
    programs:
      'heroku fly flyctl vercel netlify wrangler firebase supabase railway neonctl pscale turso',
    values: '-a --app --project -m --message',
    rules: [
      ['cloud-delete', DELETES],
      ['production-change', /^(deploy|up|db push|\.|$)/, PRODUCTION],
    ],
  },
  {
    programs: 'gh glab',
    values: '-R --repo --hostname -X --method -f -F -H -t --title -b --body',
    rules: [
      [
        'github-force',
        /^(repo (delete|archive)|(release|secret|variable|issue|ssh-key|ruleset) (delete|remove))\b/,
      ],
      ['github-force', /^(repo sync|pr merge)\b/, / --(force|admin)\b/],
      ['github-force', /^api\b/, / (-X ?|--method[ =])DELETE\b|\bforce"?[=:] ?true\b/i],
      ['github-force', /^api \S*\/(protection|rulesets)\b/, / (-X ?|--method[ =])(PUT|PATCH)\b/i],
      ['open-access', /^repo edit\b/, /--visibility[ =]public/],
      ['open-access', /^gist create\b/, / (--public|-p)\b/],
    ],
  },
  {
    programs: 'npm pnpm yarn cargo gem',
    rules: [['unpublish', /^(unpublish|yank|deprecate|owner (rm|remove))\b/]],
  },
];

const LOCAL_ADDRESS =
  /^(\w+:\/\/)?(localhost|127\.[\d.]+|0\.0\.0\.0|\[::1\]|[\w.-]+\.(localhost|test))?(:\d+|\/|$)/;

export function* checkSharedSystems(command: Command): Iterable<RuleId> {
  const { name, args, innerCount } = command;
  if (innerCount > 0 || isHelpOrDryRun(args)) return;
  if (
    isOneOf(name, 'curl http https xh') &&
    args.some((arg) => /^(-\w*X|--request=)?DELETE$/.test(arg))
  ) {
    const addresses = args.filter((arg) => /^https?:\/\//.test(arg));
    if (addresses.some((it) => !LOCAL_ADDRESS.test(it))) yield 'cloud-delete';
  }
  const isBulk = ({ name: it }: Command): boolean =>
    /^(tar|zip|pg_dump(all)?|mysqldump|mongodump)$/.test(it);
  if (isOneOf(name, 'curl nc ncat') && getFeeders(command).some(isBulk)) yield 'open-access';
  const tool = TOOLS.find(({ programs }) => isOneOf(name, programs));
  if (!tool || args.includes('-h')) return;
  const options = new Options(args, {
    values: tool.values,
    hasWordOptions: tool.values === undefined,
  });
  const action = options.operands.join(' ').slice(0, 1000);
  if (/^help\b| help$/.test(action) || (isOneOf(name, 'rclone gsutil') && args.includes('-n')))
    return;
  // An option that isn't listed may take a value too, as in `kubectl -v 6 delete`.
  const isValue = (at: number): boolean => /^-[^=]+$/.test(args[at - 1] ?? '');
  const withoutValues = args.filter((arg, at) => !isOption(arg) && !isValue(at));
  const actions = [action, withoutValues.join(' ').slice(0, 1000) || action];
  const line = ` ${args.join(' ')}`.slice(0, 4000);
  for (const [id, wanted, also] of tool.rules)
    if (actions.some((it) => wanted.test(it)) && (!also || also.test(line))) yield id;
}

/** A tool of an MCP server is known only by its name. */
export function* checkToolName(name: string): Iterable<RuleId> {
  const words = splitName(name);
  const deletesSomethingShared =
    /\b(delete|drop|destroy|terminate|purge|truncate)( \w+)? (repo|repository|branch|database|db|table|collection|bucket|cluster|project|namespace|instance|stack|volume|deployment|service)s?\b/;
  if (deletesSomethingShared.test(words) || /\b(kubectl|pods|resources) delete\b/.test(words))
    yield 'cloud-delete';
}
