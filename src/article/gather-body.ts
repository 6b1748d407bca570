import { proseValue, type Layout } from './locate-body';
import type { Paragraph } from './paragraphs';
import { isClutter } from './roles';
import { closest, contains, visitEach, type PageElement } from './tree';

export interface Body {
	root: PageElement;
	paragraphs: Paragraph[];
	/** Per element: the outermost clutter that it lies in, not counting what wraps the article. */
	clutter: (PageElement | null)[];
}

function styleOf({ tag, attributes }: PageElement): string {
	const firstClass = /\S+/.exec(attributes.get('class') ?? '')?.[0] ?? '';
	return `${tag}.${firstClass.replace(/\d+/g, '')}`;
}

/** Per element, a number that is the same for elements that the page's template made alike. */
async function findTemplates({ page }: Layout): Promise<Uint32Array> {
	const templates = new Uint32Array(page.elements.length);
	const known = new Map<string, number>();
	await visitEach(page.elements, (element) => {
		const key = `${element.parent ? templates[element.parent.index] : ''} ${styleOf(element)}`;
		if (!known.has(key)) known.set(key, known.size);
		templates[element.index] = known.get(key) ?? 0;
	});
	return templates;
}

async function findClutter({ page, roles }: Layout, core: PageElement): Promise<Body['clutter']> {
	// A name that wraps the article misleads, and so it does on the article's other sections.
	const misleading = new Set<string | undefined>();
	for (let element: PageElement | null = core; element; element = element.parent)
		misleading.add(element.attributes.get('class'));
	misleading.delete(undefined);
	const clutter: Body['clutter'] = [];
	await visitEach(page.elements, (element) => {
		const isOwn =
			isClutter(roles[element.index]) &&
			!contains(element, core) &&
			!misleading.has(element.attributes.get('class'));
		clutter.push((element.parent && clutter[element.parent.index]) ?? (isOwn ? element : null));
	});
	return clutter;
}

/** Adds to the core the other sections of an article that is split by pictures or advertisements. */
export async function gatherBody(layout: Layout, core: PageElement): Promise<Body> {
	const clutter = await findClutter(layout, core);
	const templates = await findTemplates(layout);
	const limit = closest(core, ({ tag }) => tag === 'article' || tag === 'main') ?? layout.page.root;
	const candidates = layout.paragraphs.filter(({ owner }) => contains(limit, owner));

	const proseByTemplate = new Map<number, number>();
	let coreProse = 0;
	await visitEach(candidates, (paragraph) => {
		if (!contains(core, paragraph.owner) || clutter[paragraph.owner.index]) return;
		const template = templates[paragraph.block.index];
		proseByTemplate.set(template, (proseByTemplate.get(template) ?? 0) + proseValue(paragraph));
		coreProse += proseValue(paragraph);
	});

	let root = core;
	let first = candidates.findIndex(({ owner }) => contains(core, owner));
	let last = candidates.findLastIndex(({ owner }) => contains(core, owner));
	await visitEach(candidates.entries(), ([position, paragraph]) => {
		const isAlike = (proseByTemplate.get(templates[paragraph.block.index]) ?? 0) > coreProse / 4;
		if (!isAlike || clutter[paragraph.owner.index] || proseValue(paragraph) < 40) return;
		root = closest(root, (element) => contains(element, paragraph.owner)) ?? root;
		first = Math.min(first, position);
		last = Math.max(last, position);
	});
	return { root, paragraphs: candidates.slice(first, last + 1), clutter };
}
