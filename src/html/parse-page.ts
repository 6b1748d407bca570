import { flatCopy } from '../text/flat-copy';
import { pauseIfBusy } from '../time/pause';
import { HtmlTokenizer } from './tokenizer';
import type { Page } from './tree';
import { TreeBuilder } from './tree-builder';

/** Elements and runs of text. The longest encyclopedia articles have about a third of this. */
export const MAX_NODES = 300_000;
const CHUNK_LENGTH = 16_384;
const MAX_REFERENCE_LENGTH = 40;

/** A piece's text is decoded by itself, so it must not end within a character reference. */
function pieceAt(html: string, start: number): string {
	const piece = html.slice(start, start + CHUNK_LENGTH);
	const reference = piece.indexOf('&', CHUNK_LENGTH - MAX_REFERENCE_LENGTH);
	return flatCopy(reference < 0 ? piece : piece.slice(0, reference));
}

/** Gives null for a page of more than `MAX_NODES`. */
export async function parsePage(html: string): Promise<Page | null> {
	const builder = new TreeBuilder();
	const tokenizer = new HtmlTokenizer(html, 'page', builder);
	for (let start = 0; start < html.length;) {
		const piece = pieceAt(html, start);
		tokenizer.write(piece);
		start += piece.length;
		if (builder.nodeCount > MAX_NODES) return null;
		await pauseIfBusy();
	}
	tokenizer.end();
	return builder.finish();
}
