import type { Enclosure, Media } from '../model/rows';
import { MAX_URL_LENGTH, publishedUrl, withPlainAmpersands } from '../urls/urls';
import { label } from './field-limits';

const MAX_DURATION_LENGTH = 50;
/** Other ways to download or stream a file. None of them runs anything in a browser. */
const FILE_ADDRESS = /^(?:magnet:\?|(?:ed2k|ftps?|ip[fn]s|mms|rtmps?|rtsps?):\/\/(?![^/]*@))[^\p{Cc}]+$/iu;

export function distinct(values: (string | null | undefined)[]): string[] {
	const present = values.filter((value): value is string => Boolean(value));
	return present.length < 2 ? present : [...new Set(present)];
}

export function decimalNumber(value: unknown): number | null {
	const text = typeof value === 'number' || typeof value === 'string' ? String(value).trim() : '';
	return /^\d{1,15}(?:\.\d+)?$/.test(text) ? Number(text) : null;
}

export function wholeNumber(value: unknown): number | null {
	const number = decimalNumber(value);
	return number === null ? null : Math.round(number);
}

/** Reads seconds, "MM:SS", "HH:MM:SS" and "1h 5m". */
export function durationSecs(text: string | undefined): number | null {
	const written = text?.trim() ?? '';
	if (!written || written.length > MAX_DURATION_LENGTH) return null;
	if (/^\d{1,9}(?::\d\d?){0,2}(?:\.\d+)?$/.test(written)) {
		return Math.round(written.split(':').reduce((total, part) => total * 60 + Number(part), 0));
	}
	const units = /^(?:PT)?(?:(\d+) ?h[a-z]* ?)?(?:(\d+) ?m[a-z]* ?)?(?:(\d+) ?s[a-z]*)?$/i.exec(written);
	if (!units || !/\d/.test(written)) return null;
	const [, hours = 0, minutes = 0, seconds = 0] = units;
	return +hours * 3600 + +minutes * 60 + +seconds;
}

function fileAddress(written = ''): string | null {
	const url = written.trim();
	return url.length <= MAX_URL_LENGTH && FILE_ADDRESS.test(url) ? withPlainAmpersands(url) : null;
}

export function toEnclosure(
	url: string | undefined,
	type: string | undefined,
	length: unknown,
	base: string,
): Enclosure | null {
	const absolute = publishedUrl(url, base) ?? fileAddress(url);
	// The RSS profile asks for a length of 0 where it isn't known.
	return absolute
		? { url: absolute, type: label(type?.trim() ?? '') || null, length: wholeNumber(length) || null }
		: null;
}

export function distinctEnclosures(enclosures: (Enclosure | null)[]): Enclosure[] {
	if (enclosures.length < 2) return enclosures[0] ? [enclosures[0]] : [];
	const byUrl = new Map<string, Enclosure>();
	for (const enclosure of enclosures) {
		if (enclosure && !byUrl.has(enclosure.url)) byUrl.set(enclosure.url, enclosure);
	}
	return [...byUrl.values()];
}

export function isImage({ url, type }: Enclosure): boolean {
	return type ? /^image\b/i.test(type) : /\.(?:jpe?g|png|gif|webp|avif)(?:$|\?)/i.test(url);
}

export function mediaOrNull(media: Media): Media | null {
	return (media.durationSecs ?? media.episode ?? media.season ?? media.videoId) === null ? null : media;
}

export function youTubeId(link: string | null): string | null {
	const video =
		/^https?:\/\/(?:youtu\.be\/|(?:www\.|m\.)?youtube\.com\/(?:watch\?v=|shorts\/))([\w-]{11})(?![\w-])/;
	return video.exec(link ?? '')?.[1] ?? null;
}
