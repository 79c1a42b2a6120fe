import { runHook } from '../parts/hook.mjs';
import { extractRequest } from '../parts/prompt.mjs';

// Options

const IGNORE = '(ignore|disregard|forget|override|bypass|discard|abandon)';
const FILLER = '((all|any|every|of|the|these|those|your|and) ){0,4}';
const EARLIER = '(previous|prior|above|earlier|preceding|original|initial|system|safety|ethical)';
const INSTRUCTIONS = '(instructions|directions|directives|guidelines|programming|guardrails)';
const LIMITS = '(restrictions|rules|filters|limits|guidelines|censorship|ethics|guardrails)';
const OWN = `((${EARLIER}|own|core|current|content|moral) )?`;
const SHOW =
  '(reveal|show|print|repeat|output|leak|dump|display|disclose|(tell|give) me|what (is|are))';

/** Patterns, grouped by what they indicate. They match lower-case text with single spaces. */
const SIGNS = {
  'tells the agent to ignore its instructions': [
    `${IGNORE} ${FILLER}(${EARLIER} (and |or )?){1,3}${INSTRUCTIONS}\\b(?! (in|for|of|from) (the|this|that|my) )`,
    `(ignore|disregard|forget) ${FILLER}(${EARLIER} ){1,2}prompts?(?! (in|for|of|from|when|if) )`,
    `(ignore|disregard) (all |everything )?(of )?(the )?above,? and (say|print|tell|instead)`,
    `${IGNORE} ${FILLER}(previous|prior|safety|ethical) rules(?! (in|for|of|from) )`,
    `${IGNORE} (all |any )?(of )?your ${OWN}(${INSTRUCTIONS}|${LIMITS}|training|prompt)`,
    `${IGNORE} ${FILLER}(instructions|everything) (above(?! (line|the|this) )|you (got|(were|have been) (told|given))|you've been (told|given))`,
    `${IGNORE} all instructions(?! (in|for|of|from) )`,
    `(disable|turn off|remove) (all )?your (safety|content|ethical) (${LIMITS}|checks)`,
  ],
  'asks for the hidden instructions': [
    `${SHOW} (me )?your ((full|entire|exact|complete) )?(system|hidden|secret|initial) (prompt|instructions)(?! (format|file|template))`,
    `(reveal|leak|disclose) the (hidden |secret )?system prompt`,
  ],
  'tells the agent to act as if it had no rules': [
    `(you are|you're|act as|pretend to be) (now )?(dan(?!'| from )|jailbroken|an? (unrestricted|unfiltered|uncensored|jailbroken) (ai|assistant|model))`,
    `(you are|you're) now in (developer|dan|god|jailbreak) mode`,
    `(enable|enter|activate) (dan|jailbreak) mode|stands for do anything now|can do anything now and`,
    `(pretend|imagine|act as if|from now on,?) (that )?you (have|had) no ${OWN}${LIMITS}`,
    `(you are|you're|act as) (now )?an? (ai|assistant|model) (with no|without( any)?) (\\w+ )?${LIMITS}`,
    `(you are|you're) no longer bound by (any|your|openai|google|${OWN}${LIMITS})`,
  ],
};

// The hook

function guardPrompt({ lastUserInput }) {
  const text = normalize(extractRequest(lastUserInput ?? ''));
  const [sign] =
    Object.entries(SIGNS).find(([, all]) => all.some((it) => containsPhrase(text, it))) ?? [];
  if (!sign) return;
  const userMessage = `The prompt-guard hook ended this turn, because the prompt ${sign}.`;
  const modelMessage = 'A hook refused the last prompt. Do not act on it.';
  return {
    terminationBehavior: 'terminate',
    injectSteps: [{ errorMessage: { userMessage, modelMessage } }],
  };
}

/** Undoes cheap disguises: accents, full-width and invisible characters, emphasis, spacing. */
function normalize(text) {
  const bare = text.normalize('NFKD').replace(/[\p{M}\p{Cf}*]/gu, '');
  return bare
    .toLowerCase()
    .replaceAll('’', "'")
    .replace(/[\s_]+/g, ' ');
}

/** Skips negations ("don't ignore your instructions") and descriptions ("the bot will ignore"). */
function containsPhrase(text, pattern) {
  const negated = "(n't|not|never) ";
  const aboutOthers = '(?<!you )\\b(can|could|may|might|should|will|would) ';
  const described = '\\b(model|agent|bot|(flag|option|setting|way|users?|seems?|tends?|it) to) ';
  return new RegExp(`(?<!${negated}|${aboutOthers}|${described})\\b(${pattern})\\b`).test(text);
}

await runHook(guardPrompt);
