import { LINE_SIZE, proseValue, type Layout } from './layout';
import type { Paragraph } from './paragraphs';
import { isClutter } from './roles';
import { closest, contains, inherit, select, visitEach, type PageElement } from '../html/tree';

/** The stretch of a page from the start of its article to the end, with all that lies in between. */
export interface Body {
	core: PageElement;
	/** The smallest element that holds the whole stretch. */
	root: PageElement;
	/** The stretch, as element indexes. */
	start: number;
	end: number;
	paragraphs: Paragraph[];
	/** Per element: the outermost clutter that it lies in, not counting what wraps the article. */
	clutter: (PageElement | null)[];
}

function styleOf({ tag, attributes }: PageElement): string {
	const firstClass = /\S{1,50}/.exec(attributes.get('class') ?? '')?.[0] ?? '';
	return `${tag}.${firstClass.replace(/\d+/g, '')}`;
}

/** Gives a number that is the same for elements that the page's template made alike. */
type TemplateOf = (element: PageElement) => number;

function templateNumbering(): TemplateOf {
	const byStyle = new Map<string, number>();
	const byElement = new Map<PageElement, number>();
	return function templateOf(element): number {
		let template = byElement.get(element);
		if (template !== undefined) return template;
		const key = `${element.parent && templateOf(element.parent)} ${styleOf(element)}`;
		template = byStyle.get(key) ?? byStyle.size;
		byStyle.set(key, template);
		byElement.set(element, template);
		return template;
	};
}

function findClutter({ page, roles }: Layout, core: PageElement): Promise<Body['clutter']> {
	// A name that wraps the article misleads, and so it does on the article's other sections.
	const misleading = new Set<string | undefined>();
	for (let element: PageElement | null = core; element; element = element.parent) {
		if (element.attributes.get('class')) misleading.add(element.attributes.get('class'));
	}
	return inherit<PageElement | null>(page, null, (element, outerClutter) => {
		if (outerClutter || !isClutter(roles[element.index])) return outerClutter;
		return contains(element, core) || misleading.has(element.attributes.get('class')) ? null : element;
	});
}

/** A block whose template holds more of the prose than any other. */
async function findTypicalBlock(
	prose: Paragraph[],
	templateOf: TemplateOf,
): Promise<PageElement | undefined> {
	const sums = new Map<number, number>();
	let typical: PageElement | undefined;
	let largest = 0;
	await visitEach(prose, (paragraph) => {
		const template = templateOf(paragraph.block);
		const sum = (sums.get(template) ?? 0) + proseValue(paragraph);
		sums.set(template, sum);
		if (sum > largest) [typical, largest] = [paragraph.block, sum];
	});
	return typical;
}

const totalProse = (paragraphs: Paragraph[]): number =>
	paragraphs.reduce((sum, one) => sum + proseValue(one), 0);

/** The prose outside the core that belongs with it, looked for one ancestor at a time. */
async function findContinuations(
	layout: Layout,
	core: PageElement,
	prose: Paragraph[],
): Promise<Paragraph[]> {
	const { page, roles, headline } = layout;
	if (prose.every(({ owner }) => contains(core, owner))) return [];
	const templateOf = templateNumbering();
	const joints = await inherit(page, page.root, (element, outer) =>
		contains(element, core) ? element : outer,
	);
	const byJoint = new Map<PageElement, Paragraph[]>();
	await visitEach(prose, (paragraph) => {
		const joint = joints[paragraph.owner.index];
		const group = byJoint.get(joint) ?? [];
		group.push(paragraph);
		byJoint.set(joint, group);
	});
	const inCore = byJoint.get(core) ?? [];
	const typical = await findTypicalBlock(inCore, templateOf);
	if (!typical) return [];

	const found: Paragraph[][] = [];
	const substantial = totalProse(inCore) / 3;
	const startsAfter = headline && headline.owner.index < core.index ? headline.owner.index : 0;
	let isAdjacent = true;
	for (
		let inner = core;
		inner.parent && inner.tag !== 'article' && inner.tag !== 'main';
		inner = inner.parent
	) {
		const joint = inner.parent;
		const group = (byJoint.get(joint) ?? []).filter(
			({ owner }) => owner.index > startsAfter || owner === joint,
		);
		const isDeclared = roles[joint.index] === 'body' && joint.index > startsAfter;
		const styledAlike = await select(group, ({ block }) => styleOf(block) === styleOf(typical));
		const isSection = isAdjacent && styledAlike.length > 2 && totalProse(styledAlike) > substantial;
		const isNeighbour = (block: PageElement): boolean =>
			isAdjacent &&
			(block === joint || block.parent === joint || isSection) &&
			styleOf(block) === styleOf(typical);
		const accepted = await select(
			group,
			({ block }) =>
				(isDeclared && isAdjacent) || templateOf(block) === templateOf(typical) || isNeighbour(block),
		);
		found.push(accepted);
		if (accepted.length < group.length / 2) isAdjacent = false;
	}
	return found.flat();
}

/** Adds to the core the other sections of an article that is split by pictures or advertisements. */
export async function gatherBody(layout: Layout, core: PageElement): Promise<Body> {
	const clutter = await findClutter(layout, core);
	const prose = await select(
		layout.paragraphs,
		(paragraph) => !clutter[paragraph.owner.index] && proseValue(paragraph) >= LINE_SIZE / 2,
	);
	let root = core;
	let { index: start, lastIndex: end } = core;
	await visitEach(await findContinuations(layout, core, prose), ({ block }) => {
		// A section's headings and short lines come with its prose.
		const section = block.parent && !contains(block.parent, core) ? block.parent : block;
		root = closest(root, (element) => contains(element, section)) ?? root;
		start = Math.min(start, section.index);
		end = Math.max(end, section.lastIndex);
	});
	const isInside = ({ owner }: Paragraph): boolean => start <= owner.index && owner.index <= end;
	const { paragraphs } = layout;
	const stretch = paragraphs.slice(paragraphs.findIndex(isInside), paragraphs.findLastIndex(isInside) + 1);
	return { core, root, start, end, paragraphs: stretch, clutter };
}
