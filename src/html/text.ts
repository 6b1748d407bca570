import { decodeHTML, decodeHTMLStrict } from 'entities/decode';
import { type Tag, tagNamed } from './tags';
import { type HtmlVisitor, walkHtml } from './walk';
import { collapseSpace, shorten, withoutControls, withSingleSpaces } from '../text/plain-text';

const ESCAPES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

export function escapeHtml(text: string): string {
	return /[&<>"]/.test(text) ? text.replace(/[&<>"]/g, (character) => ESCAPES[character]) : text;
}

export function textToHtml(text: string): string {
	return escapeHtml(text).replace(/\r?\n/g, '<br>');
}

/** A long line that stops in mid-sentence was only wrapped. */
const isWrapped = (line: string, next: string): boolean =>
	line.length >= 60 && /[\p{L},]$/u.test(line.slice(-2)) && /^(?!https?:|www\.)\p{Ll}/u.test(next);

/** For fields that may be HTML. Where one has no markup, as show notes often don't, its lines are meant as lines. */
export function withLineBreaks(html: string): string {
	if (/<[a-z/!]/i.test(html) || !html.includes('\n')) return html;
	const lines = html.split('\n').map((line) => line.trim());
	const ending = (line: string, next?: string): string =>
		next === undefined ? '' : isWrapped(line, next) ? '\n' : '<br>';
	return lines.map((line, index) => line + ending(line, lines[index + 1])).join('');
}

/** Some publishers escape their HTML and then put it in CDATA, or escape it again. */
export function withoutExtraEscaping(html: string): string {
	const isEscaped = html.startsWith('&lt;') && html.endsWith('&gt;') && /&lt;\/[a-z]/i.test(html);
	return isEscaped && !html.includes('<') ? decodeHTMLStrict(html) : html;
}

function decode(source: string): string {
	if (!source.includes('&')) return source;
	// Browsers read "&copy" without its semicolon, which would spoil a URL's "?a=1&copy=2".
	return /&[a-z]\w*=/i.test(source) ? decodeHTMLStrict(source) : decodeHTML(source);
}

/** Writes the text on one line, cut at a word within `limit`. It reads no further than it must. */
export class LineWriter implements HtmlVisitor {
	done = false;
	private line = '';
	private takesSpace = false;

	constructor(private readonly limit: number) {}

	open({ gap }: Tag): void {
		if (gap) this.add(' ');
	}

	close(tag: Tag): void {
		this.open(tag);
	}

	text(source: string): void {
		// A line break between two tags is the commonest text, and needs no pattern.
		this.add(source === '\n' ? ' ' : withSingleSpaces(decode(source)));
	}

	finish(): string {
		return shorten(this.line.trimEnd(), this.limit);
	}

	private add(piece: string): void {
		const kept = !this.takesSpace && piece.startsWith(' ') ? piece.slice(1) : piece;
		if (kept === '') return;
		this.line += kept;
		this.takesSpace = !kept.endsWith(' ');
		// Its last character may be a space, which doesn't count.
		this.done = this.line.length > this.limit + 1;
	}
}

export function htmlToLine(html: string, limit = Infinity): string {
	const writer = new LineWriter(limit);
	walkHtml(html, writer);
	return writer.finish();
}

/** Writes the text with its paragraphs, lines and preformatted blocks. */
export class TextWriter implements HtmlVisitor {
	done = false;
	private written = '';
	private gap = '';
	private preformatted = false;

	open(tag: Tag): void {
		if (tag.name === 'pre') this.preformatted = true;
		this.widen(tag.name === 'br' && this.gap === '\n' ? '\n\n' : tag.gap);
	}

	close(tag: Tag): void {
		if (tag.name === 'pre') this.preformatted = false;
		this.widen(tag.gap);
	}

	text(source: string): void {
		const { preformatted } = this;
		const text = decode(source);
		const words = preformatted ? withoutControls(text) : collapseSpace(text);
		if (!preformatted && /^\s/.test(text)) this.widen(' ');
		if (!words) return;
		this.written += this.written ? this.gap + words : words;
		this.gap = !preformatted && /\s/.test(text.at(-1) ?? '') ? ' ' : '';
	}

	finish(): string {
		return this.written.trimEnd();
	}

	private widen(wanted: Tag['gap']): void {
		if (wanted && this.gap !== '\n\n' && (wanted !== ' ' || this.gap === '')) this.gap = wanted;
	}
}

export function htmlToText(html: string): string {
	const writer = new TextWriter();
	walkHtml(html, writer);
	return writer.finish();
}

/**
 * For fields that are plain text in some feeds and HTML in others, as RSS titles are. Markup counts
 * only where it is unmistakable, so "Use <dialog> now" and "The <b> tag" stay as they are.
 */
export function maybeHtmlToLine(text: string): string {
	if (text.includes('<')) {
		for (const [, name] of text.matchAll(/<(?:\/|(?=br\s*\/?>|\w+\s[^<>=]*=))(\w+)\b[^<>]*>/gi)) {
			const { isInline, gap } = tagNamed(name);
			if (isInline || gap) return htmlToLine(text);
		}
	}
	return collapseSpace(text.includes('&') ? decodeHTMLStrict(text) : text);
}
