import { isoTime, MINUTE } from '../model/time';
import { monthAmong, REGIONAL_ZONES, ZONE_OFFSETS } from './date-names';

type Day = [year: number, month: number, day: number];

const MAX_LENGTH = 100;
const RFC_822 =
	/^(?:[a-z]{3}, )?(\d\d?) ([a-z]{3}) (\d{4}) (\d\d):(\d\d):(\d\d) (gmt|utc?|z|[a-z][sd]t|[+-]\d{4})$/;
const ISO_8601 =
	/^(\d{4})-?(\d\d)-?(\d\d)(?:[t ]?(\d\d):?(\d\d)(?::?(\d\d)(?:[.,](\d+))?)? ?(z|[+-]\d\d(?::?\d\d)?)?)?$/;
const TIME =
	/(?<!\d)(\d\d?) ?[:h時时시] ?(\d\d?)[分분]?(?: ?:? ?(?<=[:分분] ?)(\d\d?)(?:[.,](\d+))?[秒초]?)?(?: ?([ap])\.?m\b\.?)?/;
const HOUR_ALONE = /(?<![\d:.])(\d\d?)(?:\.(\d\d))? ?([ap])\.?m\b\.?/;
const OFFSET = /^[ a-z(]*([+-]) ?(\d\d?):?(\d\d)?(?!\d)/;

/**
 * A date as publishers write it, in ISO 8601 and UTC. One with no zone is read as UTC. One that
 * doesn't exist, or can be read in two ways (03/04/2026), is null.
 */
export function parseDate(text: string): string | null {
	if (text.length > MAX_LENGTH) return null;
	const time = toTime(text.trim().toLowerCase());
	return Number.isNaN(time) ? null : isoTime(time);
}

function toTime(text: string): number {
	let match = RFC_822.exec(text);
	if (match) {
		const day: Day = [+match[3], monthAmong([match[2]]) ?? NaN, +match[1]];
		return inZone(wallTime(day, +match[4], +match[5], +match[6]), match[7]);
	}
	if (/^1\d{9}(?:\d{3})?$/.test(text)) return Number(text.padEnd(13, '0'));
	match = ISO_8601.exec(text);
	if (match) {
		const [, year, month, day, hour = 0, minute = 0, second = 0, fraction = 0, zone = 'z'] = match;
		return inZone(wallTime([+year, +month, +day], +hour, +minute, +`${second}.${fraction}`), zone);
	}
	return freeFormTime(text.normalize('NFKC').replace(/\s+/g, ' ').replace('−', '-'));
}

function freeFormTime(written: string): number {
	const text = written.replace(HOUR_ALONE, (_, hour, minute, half) => `${hour}:${minute ?? '00'} ${half}m`);
	const match = TIME.exec(text);
	if (!match) return wallTime(findDay(text), 0, 0, 0);
	const [whole, hour, minute, second = 0, fraction = 0, latinHalf] = match;
	const before = text.slice(0, match.index);
	const after = text.slice(match.index + whole.length);
	const half = latinHalf ?? (/下午|午後|오후/.test(before) ? 'p' : /上午|午前|오전/.test(before) ? 'a' : '');
	const hours = half && +hour <= 12 ? (+hour % 12) + (half === 'p' ? 12 : 0) : +hour;
	// The year, or the whole day, may follow the time.
	const day = findDay(before) ?? findDay(`${before} ${after.replace(OFFSET, '')}`);
	return inZone(wallTime(day, hours, +minute, +`${second}.${fraction}`), after);
}

function findDay(text: string): Day | undefined {
	const numbers = text.match(/\d+/g) ?? [];
	if (numbers.length === 3) return numericDay(numbers, /\d\. ?\d+\. ?\d/.test(text));
	if (numbers.length !== 2) return undefined;
	const words = text.replace(/(?<=\d)(?:st|nd|rd|th|er)\b/, '').match(/[\p{L}\p{M}]{3,}/gu) ?? [];
	const month = monthAmong(words);
	const [day, year] = numbers[0].length === 4 ? [numbers[1], numbers[0]] : numbers;
	return month ? [fullYear(year), month, +day] : undefined;
}

function numericDay([first, second, third]: string[], dotted: boolean): Day | undefined {
	if (first.length === 4) return [+first, +second, +third];
	if (third.length !== 4 && !dotted) return undefined;
	if (dotted || +first > 12 || +first === +second) return [fullYear(third), +second, +first];
	return +second > 12 ? [+third, +first, +second] : undefined;
}

function fullYear(year: string): number {
	if (year.length !== 2) return +year;
	return +year + (+year < 70 ? 2000 : 1900);
}

function wallTime(date: Day | undefined, hour: number, minute: number, second: number): number {
	if (!date) return NaN;
	const [year, month, day] = date;
	const midnight = Date.UTC(year, month - 1, day);
	const exists = month >= 1 && month <= 12 && day >= 1 && midnight < Date.UTC(year, month, 1);
	if (!exists || year < 1000 || year > 9998 || hour > 24 || minute > 59 || second >= 61) return NaN;
	return midnight + (hour * 60 + minute) * MINUTE + Math.floor(second * 1000 + 1e-6);
}

function inZone(wall: number, zone: string): number {
	return Number.isNaN(wall) ? wall : wall - (ZONE_OFFSETS.get(zone) ?? minutesEast(zone, wall)) * MINUTE;
}

function minutesEast(zone: string, wall: number): number {
	const offset = OFFSET.exec(zone);
	if (offset) return (offset[1] === '-' ? -1 : 1) * (+offset[2] * 60 + +(offset[3] ?? 0));
	for (const word of zone.match(/[a-z]+(?:\/[a-z_]+)*/g) ?? []) {
		const region = word.includes('/') ? word : REGIONAL_ZONES.get(word);
		const minutes = region ? regionOffset(region, wall) : ZONE_OFFSETS.get(word);
		if (minutes !== undefined) return minutes;
	}
	return 0;
}

function regionOffset(timeZone: string, wall: number): number {
	try {
		const format = new Intl.DateTimeFormat('en', { timeZone, timeZoneName: 'longOffset' });
		const offsetAt = (time: number): number =>
			minutesEast(format.format(time).split('GMT')[1].replace('−', '-'), time);
		return offsetAt(wall - offsetAt(wall) * MINUTE);
	} catch {
		return NaN;
	}
}
