import { closest, contains, isText, select, type PageElement } from '../html/tree';
import { SITE_FRAME_TAGS } from '../html/tags';
import { asksForInput } from './boxes';
import type { Declarations } from './declarations';
import type { Body } from './gather-body';
import { LINE_SIZE, proseValue, type Layout } from './layout';
import { isLeadName } from './names';
import { endsSentence, type Paragraph } from './paragraphs';
import { PHOTO_CREDIT } from './phrases';
import { isClutter, nameOf } from './roles';
import { isNote } from './notes';
import { shareFoundIn, splitWords } from './words';

/** How many paragraphs under the headline are looked at. */
const REACH = 200;
const MAX_LEAD_PARAGRAPHS = 4;
const MAX_LEAD_SIZE = 15 * LINE_SIZE;
const OPENING_LENGTH = 60;

function descriptionTest({ tags }: Declarations): (paragraph: Paragraph) => boolean {
	const descriptions = ['og:description', 'description'].map((name) => splitWords(tags.get(name) ?? ''));
	return ({ text }) => {
		const words = new Set(splitWords(text));
		return descriptions.some(
			(description) => description.length > 5 && shareFoundIn(description, words) > 0.8,
		);
	};
}

/**
 * The summary between the headline and the text. Templates set it apart from the body, in the header or in
 * a box that is named like the teaser of another story.
 */
function findLead(layout: Layout, declarations: Declarations, body: Body, kept: Paragraph[]): Paragraph[] {
	const { paragraphs, roles, headline } = layout;
	const first = kept.find((paragraph) => proseValue(paragraph) > LINE_SIZE / 2) ?? kept.at(0);
	if (!headline || !first) return [];
	const start = paragraphs.indexOf(headline) + 1;
	const between = paragraphs.slice(start, Math.min(paragraphs.indexOf(first), start + REACH));
	if (between.length === 0) return [];
	const isDescription = descriptionTest(declarations);
	const isNamedLead = (element: PageElement): boolean => isLeadName(nameOf(element));
	const isShared = (element: PageElement): boolean =>
		contains(element, headline.owner) || contains(element, body.core);

	const isLead = (paragraph: Paragraph): boolean => {
		const { owner, size, linkSize, text } = paragraph;
		if (size < LINE_SIZE * 0.75 || size > MAX_LEAD_SIZE || linkSize > size / 2) return false;
		if (text === headline.text || isNote(paragraph) || PHOTO_CREDIT.test(text)) return false;
		const within = (test: (element: PageElement) => boolean): boolean =>
			!isShared(closest(owner, (element) => isShared(element) || test(element)) ?? headline.owner);
		if (within(({ index }) => roles[index] === 'hidden' || roles[index] === 'paywall')) return false;
		if (isDescription(paragraph)) return true;
		const isElsewhere = (element: PageElement): boolean =>
			/^(?:aside|figure|article)$/.test(element.tag) ||
			SITE_FRAME_TAGS.has(element.tag) ||
			element.children.slice(0, REACH).some((child) => !isText(child) && asksForInput(child)) ||
			(isClutter(roles[element.index]) && element.tag !== 'header' && !isNamedLead(element));
		return !within(isElsewhere) && (endsSentence(paragraph) || within(isNamedLead));
	};
	// Pages repeat the lead for each size of screen, or take it from the first paragraph.
	const opening = ({ text }: Paragraph): string => text.slice(0, OPENING_LENGTH);
	const known = new Set(kept.slice(0, REACH).map(opening));
	return between
		.filter(
			(paragraph) => isLead(paragraph) && !known.has(opening(paragraph)) && known.add(opening(paragraph)),
		)
		.slice(0, MAX_LEAD_PARAGRAPHS);
}

export async function withLead(
	layout: Layout,
	declarations: Declarations,
	body: Body,
	kept: Paragraph[],
): Promise<Paragraph[]> {
	const text = new Set([...findLead(layout, declarations, body, kept), ...kept]);
	return select(layout.paragraphs, (paragraph) => text.has(paragraph));
}
