import { pauseIfBusy } from '../time/pause';

/** Reading the clock costs more than most steps do. */
const STEPS_PER_CHECK = 16;
const LONG_TEXT_LENGTH = 1000;

export interface PageElement {
	tag: string;
	attributes: Map<string, string>;
	parent: PageElement | null;
	children: PageNode[];
	/** Position in `Page.elements`. The descendants follow it, up to and including `lastIndex`. */
	index: number;
	lastIndex: number;
}

/** A long text is split over several nodes, so that no single step takes long. */
export interface PageText {
	text: string;
	parent: PageElement;
}

export type PageNode = PageElement | PageText;

export interface Page {
	root: PageElement;
	/** In document order, so a parent always comes before its children. */
	elements: PageElement[];
}

export interface Visitor {
	/** Returns whether to go into the element. If not, `leave` isn't called for it. */
	enter(element: PageElement): boolean;
	leave(element: PageElement): void;
	text(node: PageText): void;
}

export function isText(node: PageNode): node is PageText {
	return 'text' in node;
}

/** An element contains itself. */
export function contains(outer: PageElement, inner: PageElement): boolean {
	return outer.index <= inner.index && inner.index <= outer.lastIndex;
}

export function closest(start: PageElement, test: (element: PageElement) => boolean): PageElement | null {
	let element: PageElement | null = start;
	while (element && !test(element)) element = element.parent;
	return element;
}

/** The start of an element's text. Bounded in work too, as callers try it on many nested elements. */
export function leadingText(element: PageElement, maxLength = 500): string {
	let text = '';
	let nodesLeft = maxLength;
	const collect = (parent: PageElement): void => {
		for (const child of parent.children) {
			if (text.length >= maxLength || nodesLeft-- <= 0) return;
			if (isText(child)) text += child.text.slice(0, maxLength * 4).replace(/\s+/g, ' ');
			else if (child.tag === 'br') text += ' ';
			else collect(child);
		}
	};
	collect(element);
	return text.replace(/ +/g, ' ').trim().slice(0, maxLength);
}

/** Visits `start` and what it holds in document order, leaving the event loop its turns. */
export async function walk(start: PageElement, visitor: Visitor): Promise<void> {
	if (!visitor.enter(start)) return;
	const open = [{ element: start, next: 0 }];
	let steps = 0;
	for (let top = open.at(-1); top; top = open.at(-1)) {
		const node = top.element.children.at(top.next++);
		if (!node) {
			open.pop();
			visitor.leave(top.element);
		} else if (isText(node)) visitor.text(node);
		else if (visitor.enter(node)) open.push({ element: node, next: 0 });
		const wasLong = node && isText(node) && node.text.length > LONG_TEXT_LENGTH;
		const pause = (wasLong || ++steps % STEPS_PER_CHECK === 0) && pauseIfBusy();
		if (pause) await pause;
	}
}

/** A plain loop that leaves the event loop its turns. */
export async function visitEach<T>(
	items: readonly T[],
	visit: (item: T, position: number) => void,
): Promise<void> {
	for (let position = 0; position < items.length; position++) {
		visit(items[position], position);
		const pause = position % STEPS_PER_CHECK === 0 && pauseIfBusy();
		if (pause) await pause;
	}
}

/** Gives each element, by index, a value that is made from its parent's. */
export async function inherit<T>(
	page: Page,
	initial: T,
	derive: (element: PageElement, outer: T) => T,
): Promise<T[]> {
	const values: T[] = [];
	await visitEach(page.elements, (element) => {
		values.push(derive(element, element.parent ? values[element.parent.index] : initial));
	});
	return values;
}

/** `Array.filter` that leaves the event loop its turns. */
export async function select<T>(items: T[], test: (item: T, position: number) => boolean): Promise<T[]> {
	const selected: T[] = [];
	await visitEach(items, (item, position) => {
		if (test(item, position)) selected.push(item);
	});
	return selected;
}
