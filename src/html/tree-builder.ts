import { decodeHTML } from 'entities/decode';
import { OpenElements } from './open-elements';
import { type Tag, tagSet } from './tags';
import { type Attributes, NO_ATTRIBUTES, type TokenHandler } from './tokenizer';
import { isText, type Page, type PageElement } from './tree';

/** Bounds every climb towards the root. Only unclosed tags get this deep, so the inner half is closed. */
const MAX_DEPTH = 200;
const MAX_TEXT_NODE_LENGTH = 32_768;

/** Pages omit, repeat and misplace these, so their attributes are kept and their structure is not. */
const FRAME_TAGS = tagSet('html head body');

/** What these hold is taken as written. */
const LITERAL_TAGS = tagSet('iframe noembed noframes plaintext script style xmp');

const isForeign = ({ name }: Tag): boolean => name === 'svg' || name === 'math';

/** Builds a page's tree from its tags. */
export class TreeBuilder implements TokenHandler {
	readonly page: Page;
	nodeCount = 0;
	private current: PageElement;
	private foreignDepth = 0;
	private readonly open = new OpenElements((tag) => this.leave(tag));

	constructor() {
		const root = { tag: 'body', attributes: new Map(), parent: null, children: [], index: 0, lastIndex: 0 };
		this.page = { root, elements: [root] };
		this.current = root;
	}

	get inForeignContent(): boolean {
		return this.foreignDepth > 0;
	}

	startTag(tag: Tag, attributes: Attributes, selfClosing: boolean): void {
		if (FRAME_TAGS.has(tag.name)) return this.keepLanguage(attributes);
		if (tag.isBlock && this.inForeignContent) this.closeDrawing();
		this.open.closeImpliedBy(tag);
		if (this.open.depth >= MAX_DEPTH) this.open.closeDownTo(MAX_DEPTH / 2);
		const index = this.page.elements.length;
		const element: PageElement = {
			tag: tag.name,
			attributes: attributes === NO_ATTRIBUTES ? new Map() : (attributes as Map<string, string>),
			parent: this.current,
			children: [],
			index,
			lastIndex: index,
		};
		this.page.elements.push(element);
		this.current.children.push(element);
		this.nodeCount++;
		if (tag.isVoid || (selfClosing && (tag.name === 'svg' || this.inForeignContent))) return;
		this.open.open(tag);
		if (isForeign(tag)) this.foreignDepth++;
		this.current = element;
	}

	endTag(tag: Tag): void {
		// Browsers make an empty element of a stray `</p>` or `</br>`.
		if (this.open.close(tag) || (tag.name !== 'p' && tag.name !== 'br')) return;
		this.startTag(tag, NO_ATTRIBUTES, false);
		this.open.close(tag);
	}

	text(source: string): void {
		const isLiteral = LITERAL_TAGS.has(this.current.tag) && !this.inForeignContent;
		const text = isLiteral || !source.includes('&') ? source : decodeHTML(source);
		const last = this.current.children.at(-1);
		if (last && isText(last) && last.text.length < MAX_TEXT_NODE_LENGTH) last.text += text;
		else {
			this.current.children.push({ text, parent: this.current });
			this.nodeCount++;
		}
	}

	finish(): Page {
		this.open.closeDownTo(0);
		this.page.root.lastIndex = this.page.elements.length - 1;
		return this.page;
	}

	private keepLanguage(attributes: Attributes): void {
		const language = attributes.get('lang') ?? attributes.get('xml:lang');
		const root = this.page.root.attributes;
		if (language && !root.has('lang')) root.set('lang', language);
		const direction = attributes.get('dir');
		if (direction) root.set('dir', direction);
	}

	/** A block can't be part of an SVG drawing, so that was never closed. */
	private closeDrawing(): void {
		const depth = this.open.depthOf('svg');
		if (depth >= 0 && this.open.depthOf('foreignobject') < 0) this.open.closeDownTo(depth);
	}

	private leave(tag: Tag): void {
		if (isForeign(tag)) this.foreignDepth--;
		this.current.lastIndex = this.page.elements.length - 1;
		this.current = this.current.parent ?? this.page.root;
	}
}
