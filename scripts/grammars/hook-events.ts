import { SYSTEMS } from '../../src/engine/index';
import { re, type Grammar, type Rule } from './rule';

export const EVENT_SCOPE = 'meta.hook-event.hookbench';
export const JSON_KEY: Rule = { patterns: [{ include: 'source.json#objectkey' }] };
export const JSON_COLON: Rule = { name: 'punctuation.separator.dictionary.key-value.json' };
export const JSON_MEMBER_END: Rule = {
  end: re`(,)|(?=\})`,
  endCaptures: { 1: { name: 'punctuation.separator.dictionary.pair.json' } },
};

const events = SYSTEMS.filter((system) => system.getKeySchema).flatMap((system) => system.events);

/** Marks an event's array, and leaves its colours to the JSON grammar. */
export const hookEvents: Grammar = {
  scopeName: 'hookbench.hook-events',
  injectionSelector: `L:meta.structure.dictionary.json -string -comment -${EVENT_SCOPE}`,
  patterns: [
    {
      name: EVENT_SCOPE,
      contentName: 'meta.structure.dictionary.value.json',
      begin: re`("(?i:${events.map(({ name }) => name).join('|')})")\s*(:)(?=\s*(?:\[|$))`,
      beginCaptures: { 1: JSON_KEY, 2: JSON_COLON },
      ...JSON_MEMBER_END,
      patterns: [{ include: 'source.json#value' }],
    },
  ],
};
