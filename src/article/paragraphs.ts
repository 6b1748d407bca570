import type { Role } from './roles';
import { BLOCK_TAGS, HEADINGS, NON_TEXT_TAGS, CELL_TAGS } from '../html/tags';
import {
	contains,
	isText,
	walk,
	type Page,
	type PageElement,
	type PageText,
	type Visitor,
} from '../html/tree';
import { measureText } from './words';

/** A run of text between two block boundaries. A simple table row is one paragraph. */
export interface Paragraph {
	nodes: PageText[];
	text: string;
	/** The nearest block around it. */
	block: PageElement;
	/** The smallest element that holds all of it. */
	owner: PageElement;
	/** The amount of text, as `measureText` gives it. */
	size: number;
	/** How much of `size` is in links, and how much of that in links to other sites. */
	linkSize: number;
	outboundSize: number;
}

const MAX_ELEMENTS_IN_DATA_CELL = 10;
const UNNORMAL_SPACE = /\s{2,}|[^\S ]/g;

/** Soft hyphens and zero-width spaces only guide line breaking, and would hide a word from a search. */
const BREAK_HINTS = /[\u00ad\u200b]/g;
const SENTENCE_END = /[.!?…。！？؟।]["'”“’»«)\]」』]*$/;
const ENCODED_DATA =
	/^(?:\[?\{\s?"[^"]{1,60}":|(?:data:[\w/+.-]{1,60};base64,)?(?:[A-Za-z\d+/_-]{60}\s?[A-Za-z\d+/_-]{0,16}\s?){2})/;

export const endsSentence = ({ text }: Paragraph): boolean => SENTENCE_END.test(text.slice(-5));
export const isStructured = ({ block }: Paragraph): boolean =>
	/^(?:blockquote|dd|dt|li|pre|td|th|tr)$/.test(block.tag);
export const looksEncoded = ({ text, size }: Paragraph): boolean => size > 100 && ENCODED_DATA.test(text);
/** Base64 or JSON that a page keeps for its scripts, as opposed to a listing that it shows. */
export const isEncodedData = (paragraph: Paragraph): boolean =>
	paragraph.block.tag !== 'pre' && paragraph.owner.tag !== 'code' && looksEncoded(paragraph);

class ParagraphCollector implements Visitor {
	readonly paragraphs: Paragraph[] = [];
	private current: Paragraph | null = null;
	/** White space that is written only if more text follows in the same paragraph. */
	private gap = '';
	/** The gap's last piece. Looking at the end of a string that keeps growing would copy it each time. */
	private gapEnd = '';
	private readonly blocks: PageElement[];
	private readonly links: { element: PageElement; isOutbound: boolean }[] = [];
	private preDepth = 0;

	constructor(
		root: PageElement,
		private readonly roles: Role[],
		private readonly isOutbound: (href: string) => boolean,
	) {
		this.blocks = [root];
	}

	enter(element: PageElement): boolean {
		const { tag } = element;
		if (isUnread(element, this.roles)) return false;
		if (tag === 'br') this.breakLine();
		else if (isDataCell(element)) this.setGap('\t');
		else if (BLOCK_TAGS.has(tag)) this.enterBlock(element);
		else if (tag === 'a') this.enterLink(element);
		return true;
	}

	leave(element: PageElement): void {
		if (element === this.links.at(-1)?.element) this.links.pop();
		if (element.tag === 'pre') this.preDepth--;
		if (element === this.blocks.at(-1)) {
			this.blocks.pop();
			this.current = null;
		} else if (this.preDepth > 0 && BLOCK_TAGS.has(element.tag) && !this.gapEnd.endsWith('\n'))
			this.breakLine();
	}

	text(node: PageText): void {
		// Most of a page's text nodes are the indentation of its markup.
		if (this.preDepth === 0 && !/\S/.test(node.text)) return this.addSpace(' ');
		const text =
			this.preDepth > 0
				? node.text.replaceAll('\r\n', '\n')
				: node.text.replace(BREAK_HINTS, '').replace(UNNORMAL_SPACE, ' ');
		const content = text.trim();
		const start = text.length - text.trimStart().length;
		this.addSpace(text.slice(0, start));
		if (content === '') return;
		this.append(node, content);
		this.setGap(text.slice(start + content.length));
	}

	private enterBlock(element: PageElement): void {
		if (this.preDepth === 0) {
			this.blocks.push(element);
			this.current = null;
			this.setGap('');
		}
		if (element.tag === 'pre') this.preDepth++;
	}

	private enterLink(element: PageElement): void {
		const href = element.attributes.get('href');
		const isOwnAnchor = href?.includes('#') && HEADINGS.has(this.blocks[this.blocks.length - 1].tag);
		// An address to write to is part of the text.
		if (href !== undefined && !isOwnAnchor && !/^(?:mailto|tel):[^?]/.test(href))
			this.links.push({ element, isOutbound: this.isOutbound(href) });
	}

	private breakLine(): void {
		if (this.preDepth > 0) this.addSpace('\n');
		else if (this.gap === '\n') this.current = null;
		else this.setGap('\n');
	}

	private addSpace(space: string): void {
		if (space === '' || (this.preDepth === 0 && this.gap !== '')) return;
		this.gap += space;
		this.gapEnd = space;
	}

	private setGap(space: string): void {
		this.gap = this.gapEnd = space;
	}

	private append(node: PageText, content: string): void {
		const paragraph = (this.current ??= this.begin(node));
		const size = measureText(content);
		paragraph.text += this.gap + content;
		paragraph.nodes.push(node);
		paragraph.size += size;
		if (this.links.length > 0) paragraph.linkSize += size;
		if (this.links.at(-1)?.isOutbound) paragraph.outboundSize += size;
		while (paragraph.owner.parent && !contains(paragraph.owner, node.parent))
			paragraph.owner = paragraph.owner.parent;
	}

	private begin(node: PageText): Paragraph {
		const block = this.blocks[this.blocks.length - 1];
		const paragraph = {
			nodes: [],
			text: '',
			block,
			owner: node.parent,
			size: 0,
			linkSize: 0,
			outboundSize: 0,
		};
		this.paragraphs.push(paragraph);
		// Code keeps the indentation of its first line.
		this.setGap(this.preDepth > 0 ? this.gap.slice(this.gap.lastIndexOf('\n') + 1) : '');
		return paragraph;
	}
}

/** As opposed to a cell that is a column of the page's layout. */
function isDataCell({ tag, index, lastIndex, children }: PageElement): boolean {
	if (!CELL_TAGS.has(tag) || lastIndex - index > MAX_ELEMENTS_IN_DATA_CELL) return false;
	return children.filter((child) => !isText(child) && child.tag === 'br').length < 2;
}

/** Hidden blocks are still read, as some pages hide the whole article until a script has run. */
export function isUnread(element: PageElement, roles: Role[]): boolean {
	return (
		NON_TEXT_TAGS.has(element.tag) || (roles[element.index] === 'hidden' && !BLOCK_TAGS.has(element.tag))
	);
}

function outboundTest(pageUrl: string): (href: string) => boolean {
	const siteOf = (url: string): string | undefined =>
		/^(?:https?:)?\/\/([^/?#:]+)/i
			.exec(url)?.[1]
			.toLowerCase()
			.replace(/^www\./, '');
	const site = siteOf(pageUrl) ?? '';
	return (href) => {
		const other = siteOf(href);
		return other !== undefined && !`.${other}`.endsWith(`.${site}`) && !site.endsWith(`.${other}`);
	};
}

export async function findParagraphs(page: Page, roles: Role[], pageUrl: string): Promise<Paragraph[]> {
	const collector = new ParagraphCollector(page.root, roles, outboundTest(pageUrl));
	await walk(page.root, collector);
	return collector.paragraphs;
}
