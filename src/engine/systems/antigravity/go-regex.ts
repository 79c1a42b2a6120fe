// re2js is a port of Go's regexp that differs from it in the names of groups and Unicode classes.

/** Unicode's long names for its categories, in lower case and without underscores. */
const CATEGORY_ALIASES = `
  letter=L casedletter=Lc lowercaseletter=Ll uppercaseletter=Lu titlecaseletter=Lt
  modifierletter=Lm otherletter=Lo mark=M combiningmark=M nonspacingmark=Mn spacingmark=Mc
  enclosingmark=Me number=N decimalnumber=Nd digit=Nd letternumber=Nl othernumber=No punctuation=P
  punct=P connectorpunctuation=Pc dashpunctuation=Pd openpunctuation=Ps closepunctuation=Pe
  initialpunctuation=Pi finalpunctuation=Pf otherpunctuation=Po symbol=S mathsymbol=Sm
  currencysymbol=Sc modifiersymbol=Sk othersymbol=So separator=Z spaceseparator=Zs
  lineseparator=Zl paragraphseparator=Zp other=C control=Cc cntrl=Cc format=Cf surrogate=Cs
  privateuse=Co unassigned=Cn ascii=Ascii`;
/** The scripts whose names are more than one capitalised word. */
const LONG_SCRIPTS = `
  Anatolian_Hieroglyphs Bassa_Vah Beria_Erfe Canadian_Aboriginal Caucasian_Albanian Cypro_Minoan
  Dives_Akuru Egyptian_Hieroglyphs Gunjala_Gondi Gurung_Khema Hanifi_Rohingya Imperial_Aramaic
  Inscriptional_Pahlavi Inscriptional_Parthian Kayah_Li Khitan_Small_Script Kirat_Rai Linear_A
  Linear_B Masaram_Gondi Meetei_Mayek Mende_Kikakui Meroitic_Cursive Meroitic_Hieroglyphs
  Nag_Mundari New_Tai_Lue Nyiakeng_Puachue_Hmong Ol_Chiki Ol_Onal Old_Hungarian Old_Italic
  Old_North_Arabian Old_Permic Old_Persian Old_Sogdian Old_South_Arabian Old_Turkic Old_Uyghur
  Pahawh_Hmong Pau_Cin_Hau Phags_Pa Psalter_Pahlavi Sora_Sompeng Syloti_Nagri Tai_Le Tai_Tham
  Tai_Viet Tai_Yo Tolong_Siki Tulu_Tigalari Warang_Citi Zanabazar_Square
  SignWriting`;
/** Only re2js knows these, and it refuses them in lower case. */
const NOT_IN_GO = /^(alphabetic|dash|emoji|lowercase|math|unknown|uppercase)$/;

const CLASS_NAMES = new Map([
  ...splitWords(CATEGORY_ALIASES).map((pair) => pair.split('=') as [string, string]),
  ...splitWords(LONG_SCRIPTS).map((name) => [simplifyName(name), name] as const),
]);

/** Quoted text, a Unicode class, an escape, a POSIX class, either end of a class, or a named group. */
const TOKEN =
  /\\Q.*?(?:\\E|$)|\\[pP](?:\{\^?([\w -]+)\}|(\w))|\\.|\[:\^?\w+:\]|\[\^?\]?|\]|\(\?P?<(\w+)>/gs;

/** Rewrites a pattern, so that re2js reads it as Go does. */
export function translateGoRegex(pattern: string): string {
  const groupNames = new Set<string>();
  let isInClass = false;
  return pattern.replace(TOKEN, (token, longName?: string, letter?: string, group?: string) => {
    const name = longName ?? letter;
    if (name) return token.slice(0, 2) + token.slice(2).replace(name, translateClassName(name));
    if (isInClass) isInClass = !token.endsWith(']') || /^(\\|\[:)/.test(token);
    else if (token.startsWith('[')) isInClass = !token.startsWith('[:');
    else if (group && groupNames.has(group)) return '(';
    else if (group) groupNames.add(group);
    return token;
  });
}

function translateClassName(name: string): string {
  const simple = simplifyName(name);
  if (NOT_IN_GO.test(simple)) return simple;
  return CLASS_NAMES.get(simple) ?? simple.charAt(0).toUpperCase() + simple.slice(1);
}

/** Go ignores letter case, spaces, hyphens and underscores in the name of a class. */
function simplifyName(name: string): string {
  return name.toLowerCase().replace(/[ _-]/g, '');
}

function splitWords(text: string): string[] {
  return text.trim().split(/\s+/);
}
