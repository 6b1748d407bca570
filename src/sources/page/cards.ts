import { visitEach } from '../../html/tree';
import { findDate } from './card-fields';
import {
	findAround,
	findBox,
	holds,
	rankOf,
	split,
	textOf,
	type Box,
	type Outline,
	type Span,
} from './outline';
import { isOnlyDate } from './shown-dates';

/** What belongs to one post: an element, or several that follow each other with nothing around them. */
export interface Card extends Span {
	root: Box;
	/** The first and last box. */
	index: number;
	lastIndex: number;
	/** A date that stands before the card, and may head several. */
	dateLine?: string;
}

export function cardAt(root: Box): Card {
	return { root, from: root.from, to: root.to, index: root.index, lastIndex: root.lastIndex };
}

function widest(start: Box, fits: (box: Box) => boolean): Box {
	let box = start;
	while (box.parent && fits(box.parent)) box = box.parent;
	return box;
}

/** Takes in the siblings that follow, up to the next post, a heading as high, or `maxRuns`. */
function extend({ boxes }: Outline, card: Card, start: Box, next: Box | undefined, maxRuns: number): void {
	const { root } = card;
	for (
		let box = boxes.at(root.lastIndex + 1);
		box?.parent === root.parent;
		box = boxes.at(box.lastIndex + 1)
	) {
		card.to = box.from;
		const endsCard = next ? holds(box, next) : box.isAside;
		if (endsCard || box.from - root.to >= maxRuns || (box.heading && rankOf(box) <= rankOf(start))) return;
		card.lastIndex = box.lastIndex;
	}
	card.to = root.parent?.to ?? root.to;
}

/** The date that is the last text before a card, or the last but one. */
function dateBefore(outline: Outline, { root }: Card, earliest: number): string | undefined {
	const from = Math.max(earliest, root.from - 4);
	return split(outline, { from, to: root.from }, 'line')
		.slice(-2)
		.map((line) => textOf(outline, line, 60))
		.findLast(isOnlyDate);
}

/** Cuts a list into cards, given one box of each post, such as its title. */
export async function cutCards(outline: Outline, starts: Box[]): Promise<Card[]> {
	const roots: Box[] = [];
	await visitEach(starts, (start, position) => {
		const others = [starts[position - 1], starts[position + 1]].filter(Boolean);
		roots.push(widest(start, (box) => others.length > 0 && !others.some((other) => holds(box, other))));
	});
	// A post that is alone in its section would take the whole section for its card.
	const heights = roots.map((root, position) => starts[position].depth - root.depth).sort((a, b) => a - b);
	const usualHeight = heights[(heights.length - 1) >> 2];
	const cards = starts.map((start, position) =>
		cardAt(widest(start, (box) => box.depth >= Math.max(roots[position].depth, start.depth - usualHeight))),
	);

	const gaps = cards.slice(1).flatMap(({ root }, position) => {
		const previous = cards[position].root;
		return previous.parent === root.parent ? [root.from - previous.to] : [];
	});
	const isAlone = starts.length === 1;
	const isFlat = isAlone || gaps.filter(Boolean).length > gaps.length / 2;
	const longestGap = gaps.reduce((longest, gap) => Math.max(longest, gap), 0);
	if (isFlat) {
		await visitEach(cards, (card, position) => {
			const next = starts.at(position + 1);
			extend(outline, card, starts[position], next, next || isAlone ? Infinity : longestGap);
		});
	}

	giveDateLines(outline, cards, isFlat);
	return cards;
}

/** A date may lie between two cards, and only the ends of the list tell whose it is. */
function giveDateLines(outline: Outline, cards: Card[], isFlat: boolean): void {
	const [first, last] = [cards[0], cards[cards.length - 1]];
	const outer = isFlat
		? first.root.parent
		: (findAround(first.root, 4, (box) => box.from < first.from) ?? null);
	if (!outer || !dateBefore(outline, first, outer.from)) return;
	if (isFlat && findDate(outline, last, last.root, { from: last.root.to, to: last.to })) return;
	const dateLines = cards.map((card, position) =>
		dateBefore(outline, card, cards[position - 1]?.root.to ?? outer.from),
	);
	// One date over a whole list is the day on which the page was made.
	if (dateLines.filter(Boolean).length < 2) return;
	for (const [position, card] of cards.entries())
		card.dateLine = dateLines[position] ?? cards[position - 1].dateLine;
}

/** The card of a post that has no like: as much around it as holds no other heading as high. */
export function loneCard(outline: Outline, start: Box): Card {
	const isOther = (box: Box): boolean =>
		box.heading === box && rankOf(box) <= rankOf(start) && !holds(box, start) && !holds(start, box);
	const fits = (box: Box): boolean =>
		box.depth > 0 && start.depth - box.depth <= 5 && !findBox(outline, box, isOther);
	const root = widest(start, fits);
	return cardAt(
		findAround(start, start.depth - root.depth, ({ element }) => element.tag === 'article') ?? root,
	);
}
