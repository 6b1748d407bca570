import type { Entry, Layout } from './layout';

/** Plain text has no markup to escape, so phrases are joined as they were written. */
export function renderText({ headline, sections }: Layout): string {
	const blocks = sections.map(({ heading, entries }) =>
		[heading.join(''), ...entries.map(listItem)].join('\n'),
	);
	return `${[headline.join(''), ...blocks].join('\n\n')}\n`;
}

function listItem({ title, link, remark, summary }: Entry): string {
	const firstLine = `- ${title.join('')}${remark ? ` – ${remark}` : ''}`;
	return [firstLine, summary?.join(''), link].filter(Boolean).join('\n  ');
}
