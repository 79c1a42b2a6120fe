import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Metafile } from 'esbuild';

interface Manifest {
  name: string;
  version: string;
  license?: string;
  author?: string | { name: string };
  repository?: string | { url: string };
}

const PACKAGE_FOLDER = /^.*node_modules\/(@[^/]+\/)?[^/]+/;
const LICENCE_FILE = /^(licen[cs]e|copying|notice|third-?party-?notices)/i;

export function formatThirdPartyNotices(metafiles: Metafile[]): string {
  const opening = 'Hookbench includes the following works, bundled and minified.';
  return `${[opening, ...listNotices(metafiles)].join(`\n\n${'='.repeat(78)}\n`)}\n`;
}

/** The author and licence of every package that has code in the bundles. */
export function listNotices(metafiles: Metafile[]): string[] {
  const folders = metafiles
    .flatMap(({ outputs }) => Object.values(outputs))
    .flatMap(({ inputs }) => Object.keys(inputs))
    .flatMap((path) => PACKAGE_FOLDER.exec(path)?.[0] ?? []);
  return [...new Set([...new Set(folders)].map(formatNotice).sort())];
}

function formatNotice(folder: string): string {
  const read = (name: string): string => readFileSync(join(folder, name), 'utf8').trim();
  const { name, version, license, author, repository } = JSON.parse(
    read('package.json'),
  ) as Manifest;
  const credit = [
    `${name} ${version}`,
    license && `Licence: ${license}`,
    author && `By: ${typeof author === 'string' ? author : author.name}`,
    repository && `Source: ${typeof repository === 'string' ? repository : repository.url}`,
  ];
  const texts = readdirSync(folder)
    .filter((file) => LICENCE_FILE.test(file))
    .map(read);
  return [credit.filter(Boolean).join('\n'), ...texts].join('\n\n');
}
