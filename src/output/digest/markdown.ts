import { escapeMarkup } from './escape-markup';
import type { Entry, Layout } from './layout';
import { type Phrase, WORD_JOINER } from './phrase';

const INLINE_MARKERS = /[\\`*_~[\]|#$]/g;
const BLOCK_MARKER = /^[-+=:]|(?<=^\d+)[.)]/;

export function renderMarkdown({ headline, sections }: Layout): string {
	const blocks = sections.map(
		({ heading, entries }) => `## ${text(heading)}\n\n${entries.map(listItem).join('\n')}`,
	);
	return `${[text(headline), ...blocks].join('\n\n')}\n`;
}

function listItem({ title, link, remark, summary }: Entry): string {
	const label = link ? `[${text(title)}](${destination(link)})` : text(title);
	// Two spaces at a line's end are a line break.
	return `- ${label}${remark ? ` – ${remark}` : ''}${summary ? `  \n  ${text(summary)}` : ''}`;
}

function text(phrase: Phrase): string {
	return escapeMarkup(phrase.join(WORD_JOINER)).replace(INLINE_MARKERS, '\\$&').replace(BLOCK_MARKER, '\\$&');
}

function destination(url: string): string {
	return url
		.replaceAll('(', '%28')
		.replaceAll(')', '%29')
		.replace(/&(?=#?\w+;)/g, '&amp;');
}
