import { BLOCK_TAGS, HEADINGS, TEXT_TAGS } from '../html/tags';
import { closest, contains, inherit, select, visitEach, type PageElement } from '../html/tree';
import type { Body } from './gather-body';
import { LINE_SIZE, proseValue, sumPerElement, totalSize, type Layout } from './layout';
import { isClosingHeading, NOTE_SIZE } from './notes';
import { endsSentence, isStructured, type Paragraph } from './paragraphs';
import { CALL_TO_ACTION, EMBED_NOTICE } from './phrases';

const MAX_BOX_SIZE = 10 * LINE_SIZE;
const MAX_HEADED_BOX_SIZE = 3 * MAX_BOX_SIZE;
/** The text has a flow of its own if one container holds this share of its prose. */
const FLOW_SHARE = 0.6;

const isContainer = ({ tag }: PageElement): boolean =>
	BLOCK_TAGS.has(tag) && !TEXT_TAGS.has(tag) && tag !== 'td';

/** Gives the role of furniture to each box that opens with a heading such as "Related posts". */
export async function markHeadedBoxes({ page, roles, paragraphs, headline }: Layout): Promise<void> {
	const positions = await select([...paragraphs.keys()], (position) =>
		isClosingHeading(paragraphs[position]),
	);
	if (positions.length === 0) return;
	const size = await sumPerElement(page, paragraphs, (paragraph) => paragraph.size);
	await visitEach(positions, (position) => {
		const heading = paragraphs[position];
		const box = closest(heading.block, ({ index }) => size[index] > heading.size);
		const isFirst = box && position > 0 && !contains(box, paragraphs[position - 1].owner);
		if (isFirst && size[box.index] < MAX_HEADED_BOX_SIZE && !(headline && contains(box, headline.owner)))
			roles[box.index] ??= 'furniture';
	});
}

export function asksForInput({ tag, attributes }: PageElement): boolean {
	return (
		tag === 'textarea' ||
		(tag === 'input' && /^(?:email|password|submit)$/.test(attributes.get('type') ?? ''))
	);
}

/** Without the small boxes around a form or the stand-in for an embedded post. */
export async function withoutServiceBoxes(
	{ page }: Layout,
	body: Body,
	paragraphs: Paragraph[],
): Promise<Paragraph[]> {
	const isStandIn = ({ size, text }: Paragraph): boolean => size < MAX_BOX_SIZE && EMBED_NOTICE.test(text);
	const cues = [
		...(await select(page.elements.slice(body.start, body.end + 1), asksForInput)),
		...(await select(body.paragraphs, isStandIn)).map(({ block }) => block),
	];
	if (cues.length === 0) return paragraphs;
	const size = await sumPerElement(page, paragraphs, (paragraph) => paragraph.size);
	const limit = Math.min(MAX_BOX_SIZE, totalSize(paragraphs) / 4);
	const boxes = new Set<PageElement>();
	await visitEach(cues, (cue) => {
		const box = closest(cue, (element) => size[element.index] > 0);
		if (box && isContainer(box) && size[box.index] < limit) boxes.add(box);
	});
	if (boxes.size === 0) return paragraphs;
	const inBox = await inherit(page, false, (element, inOuter) => inOuter || boxes.has(element));
	return select(paragraphs, ({ owner }) => !inBox[owner.index]);
}

/** The position after the last paragraph of the container that holds most of the prose, if one does. */
async function findEndOfFlow(paragraphs: Paragraph[]): Promise<number> {
	const containers = new Map<PageElement | null, { prose: number; end: number }>();
	let total = 0;
	await visitEach(paragraphs, (paragraph, position) => {
		const container = closest(paragraph.block, isContainer);
		const prose = proseValue(paragraph);
		containers.set(container, { prose: (containers.get(container)?.prose ?? 0) + prose, end: position + 1 });
		total += prose;
	});
	return [...containers.values()].find(({ prose }) => prose > total * FLOW_SHARE)?.end ?? paragraphs.length;
}

/** Without the labels and appeals that a template adds in boxes of its own, after the author's last paragraph. */
export async function withoutTrailingBoxes(paragraphs: Paragraph[]): Promise<Paragraph[]> {
	const end = await findEndOfFlow(paragraphs);
	const tail = paragraphs.slice(end);
	if (totalSize(tail) > Math.min(2 * MAX_BOX_SIZE, totalSize(paragraphs) / 4)) return paragraphs;
	const isOwn = (paragraph: Paragraph): boolean => {
		const { size, linkSize, text, block } = paragraph;
		if (isStructured(paragraph) || block.parent?.tag === 'blockquote' || size > NOTE_SIZE) return true;
		return (
			endsSentence(paragraph) &&
			linkSize === 0 &&
			size > LINE_SIZE &&
			!HEADINGS.has(block.tag) &&
			!CALL_TO_ACTION.test(text)
		);
	};
	return paragraphs.slice(0, end + tail.findLastIndex(isOwn) + 1);
}
