import { hash } from 'node:crypto';

/** Stored history depends on this function: a change to it needs a new format version. */
export function hexHash(data: string | Buffer, digits: number): string {
	return hash('sha256', data, 'hex').slice(0, digits);
}

/** A hash of up to six bytes, as a number. Never 0, which stands for a missing value. */
export function numberHash(data: string | Buffer, bytes: number): number {
	return Number.parseInt(hexHash(data, bytes * 2), 16) || 1;
}
