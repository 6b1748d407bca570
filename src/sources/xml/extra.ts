import { groupBy } from '../../group-by';
import type { XmlElement } from './element';

const MAX_DEPTH = 6;

function oneOrMany(elements: XmlElement[], depth: number): unknown {
	const values = elements.map((element) => valueOf(element, depth));
	return values.length > 1 ? values : (values[0] ?? null);
}

/** Text alone is a string. With attributes or children it is an object, whose text is `value`. */
function valueOf(element: XmlElement, depth: number): unknown {
	const children = depth < MAX_DEPTH && element.hasMarkup ? element.children : [];
	const fields = new Map<string, unknown>();
	for (const name of element.attributes.keys()) {
		if (!name.startsWith('xmlns')) fields.set(name, element.attribute(name));
	}
	if (fields.size === 0 && children.length === 0) return element.text;
	const byTag = groupBy(children, (child) => child.tag);
	for (const [tag, alike] of byTag) fields.set(tag, oneOrMany(alike, depth + 1));
	if (children.length === 0 && element.text)
		fields.set(fields.has('value') ? '#text' : 'value', element.text);
	return Object.fromEntries(fields);
}

function named(elements: XmlElement[], field: string): XmlElement[] {
	const name = field.toLowerCase();
	const exact = elements.filter((element) => element.name === name || element.tag.toLowerCase() === name);
	return exact.length > 0 ? exact : elements.filter((element) => element.name.endsWith(`:${name}`));
}

/** Looks among an item's children, then theirs: YouTube keeps its statistics three levels down. */
export function extraElements(item: XmlElement, fields: string[]): Record<string, unknown> {
	const find = (field: string): unknown => {
		let level = item.children;
		for (let depth = 0; depth < 3; depth++) {
			const found = named(level, field);
			if (found.length > 0) return oneOrMany(found, 0);
			level = level
				.filter(
					(element) =>
						!/(?:description|content|summary|encoded)$/.test(element.name) ||
						element.name === 'media:content',
				)
				.flatMap((element) => element.children);
		}
		return null;
	};
	return Object.fromEntries(fields.map((field) => [field, find(field)]));
}
