import { XMLParser, type X2jOptions } from 'fast-xml-parser';
import { flatCopy } from '../../text/flat-copy';
import { countOf } from '../../text/plain-text';
import { MAX_ITEM_ELEMENTS } from '../size-limits';
import { repairXml } from './repair';

/** By lower-case name. Character references are not decoded. */
export type Attributes = ReadonlyMap<string, string>;

/** Shared by all levels of one item. */
export interface ElementBudget {
	elementsLeft: number;
}

interface ParsedNode {
	element?: { '#text': string }[];
}

export const NO_ATTRIBUTES: Attributes = new Map();

const doNothing = (): void => {};

/** The start tags of the parse under way, in order, and how many it may have. */
let startTags: { tag: string; attributes: Attributes }[] = [];
let maxElements = Infinity;

const TOO_MANY = new Error(`it has more than ${countOf(MAX_ITEM_ELEMENTS, 'field')}`);

function lowerCased(attributes: Record<string, string> | undefined): Attributes {
	let lower: Map<string, string> | undefined;
	for (const name in attributes) (lower ??= new Map()).set(name.toLowerCase(), attributes[name]);
	return lower ?? NO_ATTRIBUTES;
}

const parser = new XMLParser({
	preserveOrder: true,
	stopNodes: ['*'],
	ignoreAttributes: false,
	attributeNamePrefix: '',
	parseTagValue: false,
	ignorePiTags: true,
	jPath: false,
	processEntities: false,
	// The parser keys its nodes by tag name, and is much quicker when all have the same.
	updateTag(tag, _, attributes) {
		if (startTags.push({ tag, attributes: lowerCased(attributes) }) > maxElements) throw TOO_MANY;
		return 'element';
	},
	// Without one, the parser builds its own decoder on every call, though it never uses it.
	entityDecoder: {
		decode: (text: string) => text,
		reset: doNothing,
		setXmlVersion: doNothing,
		addInputEntities: doNothing,
		setExternalEntities: doNothing,
	},
} satisfies X2jOptions);

function parse(xml: string): ParsedNode[] {
	startTags = [];
	return parser.parse(flatCopy(xml)) as ParsedNode[];
}

/**
 * Parses the outermost elements. Their content stays text until someone asks for its children, so
 * publishers' HTML is never parsed as XML and nesting costs nothing.
 */
export function parseLevel<T>(
	xml: string,
	budget: ElementBudget,
	make: (tag: string, attributes: Attributes, source: string) => T,
): T[] {
	let nodes: ParsedNode[];
	maxElements = budget.elementsLeft;
	try {
		nodes = parse(xml);
	} catch (error) {
		if (error === TOO_MANY) throw error;
		nodes = parse(repairXml(xml));
	}
	const elements: T[] = [];
	for (const { element } of nodes) {
		if (!element) continue;
		const { tag, attributes } = startTags[elements.length];
		elements.push(make(tag, attributes, element[0]?.['#text'] ?? ''));
	}
	budget.elementsLeft -= elements.length;
	return elements;
}
