import { decodeHTML, decodeHTMLAttribute } from 'entities';
import { Tokenizer } from 'htmlparser2';

export interface StartTag {
	kind: 'start';
	tag: string;
	attributes: Partial<Record<string, string>>;
}

export type Token = StartTag | { kind: 'end'; tag: string } | { kind: 'text'; text: string };

const ignore = (): void => {};

/** Balanced HTML needs no parser, and htmlparser2's takes quadratic time on deep nesting. */
export function readTokens(html: string): Token[] {
	const tokens: Token[] = [];
	let attributes: StartTag['attributes'] = {};
	let name = '';
	const tokenizer = new Tokenizer(
		{ decodeEntities: false },
		{
			onopentagname(start, end): void {
				attributes = {};
				tokens.push({ kind: 'start', tag: html.slice(start, end).toLowerCase(), attributes });
			},
			onattribname: (start, end) => (name = html.slice(start, end).toLowerCase()),
			onattribdata: (start, end) => (attributes[name] = decodeHTMLAttribute(html.slice(start, end))),
			onclosetag: (start, end) => tokens.push({ kind: 'end', tag: html.slice(start, end).toLowerCase() }),
			ontext: (start, end) => tokens.push({ kind: 'text', text: decodeHTML(html.slice(start, end)) }),
			onattribend: ignore,
			onattribentity: ignore,
			oncdata: ignore,
			oncomment: ignore,
			ondeclaration: ignore,
			onend: ignore,
			onopentagend: ignore,
			onprocessinginstruction: ignore,
			onselfclosingtag: ignore,
			ontextentity: ignore,
		},
	);
	tokenizer.write(html);
	tokenizer.end();
	return tokens;
}
