import { MEGABYTE } from '../bytes';

/** Node keeps a longer string outside the heap, and then has all of n8n's garbage collected every few polls. */
const PIECE_BYTES = 1_000_000;
/** A larger body is rare, and better kept out of the heap. */
const MAX_PIECED_BYTES = 8 * MEGABYTE;

/** The bytes as Latin-1: one character a byte, so offsets in it are offsets in them. */
export function byteView(bytes: Buffer): string {
	if (bytes.length > MAX_PIECED_BYTES) return bytes.toString('latin1');
	const pieces: string[] = [];
	for (let at = 0; at < bytes.length; at += PIECE_BYTES)
		pieces.push(bytes.toString('latin1', at, at + PIECE_BYTES));
	return pieces.join('');
}
