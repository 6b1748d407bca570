import { SITE_FRAME_TAGS } from '../html/tags';
import { closest, contains, type PageElement } from '../html/tree';
import { collapseSpace } from '../text/plain-text';
import type { Body } from './gather-body';
import { LINE_SIZE, type Layout } from './layout';
import type { Paragraph } from './paragraphs';

/** The paragraphs where a page says who wrote its article and when, and the elements among them. */
export interface Zone {
	lines: Paragraph[];
	elements: PageElement[];
}

export interface Surroundings {
	/** From the headline into the text, and then upwards from the headline. */
	head: Zone[];
	/** Around the end of the text. */
	foot: Zone;
	/** Further down in the article's own element, where a box on its author may be. */
	rest: Paragraph[];
}

const LINES_ABOVE = 6;
const MAX_HEAD_LINES = 60;
const LINES_BELOW = 12;
/** A byline or a date may be among the text's own first or last paragraphs. */
const OVERLAP = 3;
const MAX_ELEMENTS = 1500;
const FOREIGN_TAGS = new Set([...SITE_FRAME_TAGS, 'article', 'blockquote', 'figcaption', 'pre']);

export function findSurroundings(layout: Layout, body: Body, kept: Paragraph[]): Surroundings {
	const { page, roles, paragraphs, headline } = layout;
	const story = closest(body.core, ({ tag }) => tag === 'article');
	const isOwn = (element: PageElement): boolean =>
		contains(element, body.core) || (headline !== null && contains(element, headline.owner));
	const isForeign = (element: PageElement): boolean => {
		const { tag, index } = element;
		if (tag === 'footer') return !story || !contains(story, element);
		return roles[index] === 'comments' || roles[index] === 'consent' || FOREIGN_TAGS.has(tag);
	};
	// All that is around one of the article's own elements is its own too.
	const belongs = (element: PageElement): boolean =>
		isOwn(closest(element, (outer) => isOwn(outer) || isForeign(outer))!);
	const zone = (from: number, to: number): Zone => {
		const lines = paragraphs.slice(Math.max(0, from), Math.max(0, to));
		const start = lines.at(0)?.block.index ?? 0;
		const end = Math.max(0, ...lines.map(({ nodes }) => nodes[nodes.length - 1].parent.lastIndex + 1));
		return {
			lines: lines.filter(({ owner }) => belongs(owner)),
			elements: page.elements.slice(start, Math.min(end, start + MAX_ELEMENTS)).filter(belongs),
		};
	};

	const opening = kept.find(({ size, owner }) => size > LINE_SIZE && owner.index >= body.start) ?? kept[0];
	const textStart = paragraphs.indexOf(opening);
	const textEnd = paragraphs.indexOf(kept[kept.length - 1]) + 1;
	const title = headline ? paragraphs.indexOf(headline) : -1;
	const top = title >= 0 && title < textEnd ? title : paragraphs.indexOf(kept[0]);
	const above = zone(top - LINES_ABOVE, top);
	return {
		head: [
			zone(top, Math.min(Math.max(textStart, top) + OVERLAP, top + MAX_HEAD_LINES)),
			{ ...above, lines: above.lines.toReversed() },
		],
		foot: zone(Math.max(textStart, textEnd - OVERLAP), textEnd + LINES_BELOW),
		rest: paragraphs
			.slice(textEnd, textEnd + MAX_HEAD_LINES)
			.filter(({ owner }) => story && contains(story, owner) && belongs(owner)),
	};
}

/** A paragraph's text with a tab between its elements, which pages often set apart by style alone. */
export function partedText({ nodes }: Pick<Paragraph, 'nodes'>): string {
	return nodes.map(({ text }) => collapseSpace(text)).join('\t');
}
