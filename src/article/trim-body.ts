import { withoutServiceBoxes, withoutTrailingBoxes } from './boxes';
import type { Body } from './gather-body';
import { LINE_SIZE, sumPerElement, totalSize, type Layout } from './layout';
import {
	isClosingHeading,
	isNote,
	NOTE_SIZE,
	withoutAfterwords,
	withoutLabels,
	withoutClosingSections,
} from './notes';
import { endsSentence, isEncodedData, isStructured, type Paragraph } from './paragraphs';
import { PHOTO_CREDIT } from './phrases';
import { BLOCK_TAGS, HEADINGS, TEXT_TAGS } from '../html/tags';
import { closest, contains, inherit, select } from '../html/tree';

const ROUND_UP_SHARE = 0.4;

const inboundSize = ({ linkSize, outboundSize }: Paragraph): number => linkSize - outboundSize;
const isHeading = ({ block }: Paragraph): boolean => HEADINGS.has(block.tag);

/** Little but a link to another page of the same site. */
function isSiteLink(paragraph: Paragraph): boolean {
	const { size, linkSize, block } = paragraph;
	if (block.tag === 'pre' || (block.tag === 'tr' && paragraph.text.includes('\t'))) return false;
	const isSentence = size - linkSize >= LINE_SIZE / (endsSentence(paragraph) ? 4 : 2);
	return inboundSize(paragraph) > size * 0.7 && !isSentence;
}

/** An unmarked caption: a short line under a picture, set in italics or ending in a credit. */
export function isCaption({ page, roles }: Layout, body: Body, paragraph: Paragraph): boolean {
	const { owner, size, text } = paragraph;
	const clutter = body.clutter[owner.index];
	if (clutter) return roles[clutter.index] === 'caption';
	if (size > NOTE_SIZE || isStructured(paragraph) || isHeading(paragraph)) return false;
	const frame = closest(owner, ({ tag }) => tag === 'figure' || tag === 'blockquote' || tag === 'table');
	if (frame?.tag === 'figure' && !contains(frame, body.core)) return true;
	const before = page.elements.slice(Math.max(0, owner.index - 3), owner.index + 2);
	const isSetApart = /^(?:em|i|small)$/.test(owner.tag) && !endsSentence(paragraph);
	return before.some(({ tag }) => tag === 'img') && (isSetApart || PHOTO_CREDIT.test(text));
}

/** Per element, whether it is in a box of links to other stories, with or without their teasers. */
async function findLinkBoxes({ page }: Layout, body: Body, paragraphs: Paragraph[]): Promise<boolean[]> {
	const size = await sumPerElement(page, paragraphs, (paragraph) => paragraph.size);
	const linked = await sumPerElement(page, paragraphs, (one) => (isSiteLink(one) ? one.size : 0));
	const teaserTitles = await sumPerElement(page, paragraphs, (one) =>
		Number(isSiteLink(one) && isHeading(one)),
	);
	const largeShare = size[body.root.index] / 2;
	return inherit(page, false, (element, inBox) => {
		const { tag, index } = element;
		if (inBox) return true;
		if (
			!BLOCK_TAGS.has(tag) ||
			TEXT_TAGS.has(tag) ||
			contains(element, body.core) ||
			size[index] > largeShare
		)
			return false;
		const rest = size[index] - linked[index];
		return (linked[index] > rest && rest < NOTE_SIZE) || rest < teaserTitles[index] * NOTE_SIZE;
	});
}

/** A post that is mostly links keeps them, provided that they are in its own flow of text. */
async function dropSiteLinks(layout: Layout, body: Body, paragraphs: Paragraph[]): Promise<Paragraph[]> {
	const links = await select(paragraphs, isSiteLink);
	if (links.length === 0) return paragraphs;
	const inFlow = links.filter(
		({ block }) => block === body.core || block.tag === 'p' || block.tag === 'li' || block.tag === 'dt',
	);
	if (totalSize(inFlow) > totalSize(paragraphs) * ROUND_UP_SHARE) return paragraphs;
	const inBox = await findLinkBoxes(layout, body, paragraphs);
	const isDropped = (paragraph: Paragraph | undefined): boolean =>
		paragraph !== undefined && (inBox[paragraph.owner.index] || isSiteLink(paragraph));
	return select(paragraphs, (paragraph, position) => {
		const introducesLinks =
			paragraph.size < LINE_SIZE / 2 &&
			!endsSentence(paragraph) &&
			!isStructured(paragraph) &&
			isDropped(paragraphs[position + 1]) &&
			isDropped(paragraphs[position + 2] ?? paragraphs[position + 1]);
		return !isDropped(paragraph) && !introducesLinks;
	});
}

/** The paragraphs of the body that are the article's own text. */
export async function trimBody(layout: Layout, body: Body): Promise<Paragraph[]> {
	const { headline } = layout;
	const uncluttered = await select(
		body.paragraphs,
		(paragraph) =>
			!body.clutter[paragraph.owner.index] &&
			paragraph.text !== headline?.text &&
			!isNote(paragraph) &&
			!isEncodedData(paragraph) &&
			!isCaption(layout, body, paragraph),
	);
	const text = await select(withoutClosingSections(uncluttered), (paragraph) => !isClosingHeading(paragraph));
	const unboxed = await dropSiteLinks(layout, body, await withoutServiceBoxes(layout, body, text));
	return withoutAfterwords(await withoutTrailingBoxes(await withoutLabels(unboxed)));
}
