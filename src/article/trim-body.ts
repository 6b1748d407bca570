import type { Body } from './gather-body';
import type { Layout } from './locate-body';
import type { Paragraph } from './paragraphs';
import { HEADINGS } from './tags';

const isLinkOnly = ({ size, linkSize, outboundSize }: Paragraph): boolean =>
	linkSize - outboundSize > size * 0.7;

export function trimBody(layout: Layout, body: Body): Paragraph[] {
	let kept = body.paragraphs.filter(
		(p) => !body.clutter[p.owner.index] && p !== layout.headline && !isLinkOnly(p),
	);
	while (kept.length > 1 && HEADINGS.has(kept[kept.length - 1].block.tag)) kept = kept.slice(0, -1);
	return kept;
}
