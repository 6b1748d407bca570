import type { FeedItem } from '../../model/feed';
import type { Enclosure, Media } from '../../model/rows';
import { textToHtml } from '../../html/text';
import { publishedUrl } from '../../urls/urls';
import { firstOfList, label } from '../field-limits';
import {
	decimalNumber,
	distinctEnclosures,
	durationSecs,
	isImage,
	mediaOrNull,
	toEnclosure,
	wholeNumber,
	youTubeId,
} from '../values';
import type { XmlElement } from './element';
import { relationOf, textOf } from './shared-fields';

/** Media RSS allows its elements in the item, in a group, and in each piece of content. */
function mediaElements(item: XmlElement, name: string): readonly XmlElement[] {
	const groups = item.all('media:group');
	if (groups.length + item.all('media:content').length === 0) return item.all(name);
	const holders = [item, ...groups];
	if (name !== 'media:content') holders.push(...mediaElements(item, 'media:content'));
	const found: XmlElement[] = [];
	for (const holder of holders) found.push(...holder.all(name));
	return firstOfList(found);
}

function enclosureOf(element: XmlElement, urlAttribute: string, lengthAttribute: string): Enclosure | null {
	return toEnclosure(
		element.attribute(urlAttribute),
		element.attribute('type'),
		element.attribute(lengthAttribute),
		element.baseUrl,
	);
}

const width = (image: XmlElement): number => wholeNumber(image.attribute('width')) ?? 0;
const numberOf = (element: XmlElement): number | null => decimalNumber(element.text);

function widest(images: XmlElement[]): string | null {
	if (images.length === 0) return null;
	for (const image of images.toSorted((a, b) => width(b) - width(a))) {
		const url = publishedUrl(image.attribute('url'), image.baseUrl);
		// WordPress lists the author's avatar as media.
		if (url && !url.includes('gravatar.com/')) return url;
	}
	return null;
}

/** Not in any standard, but common: a channel's `<image>` on an item, or just its URL. */
function plainImage(image: XmlElement): string | null {
	const url = image.hasMarkup ? image.first(['url'], textOf) : image.text || image.attribute('url');
	return url?.includes('/') && !url.includes('<') ? publishedUrl(url, image.baseUrl) : null;
}

export function mediaDescription(item: XmlElement): string | null {
	const description = mediaElements(item, 'media:description').find((element) => element.text);
	if (!description) return null;
	const isHtml = description.attribute('type') === 'html' || /<\/[a-z]+>|<br/i.test(description.text);
	return isHtml ? description.html : textToHtml(description.text);
}

const contentEnclosure = (content: XmlElement): Enclosure | null => enclosureOf(content, 'url', 'filesize');

function rdfEnclosure(element: XmlElement): Enclosure | null {
	return toEnclosure(
		element.attributeWithAnyPrefix('resource'),
		element.attributeWithAnyPrefix('type'),
		element.attributeWithAnyPrefix('length'),
		element.baseUrl,
	);
}

function declaredEnclosures(item: XmlElement, atomLinks: readonly XmlElement[]): Enclosure[] {
	const found: (Enclosure | null)[] = [];
	for (const element of item.all('enclosure')) found.push(enclosureOf(element, 'url', 'length'));
	for (const link of atomLinks)
		if (relationOf(link) === 'enclosure') found.push(enclosureOf(link, 'href', 'length'));
	for (const element of item.all('enc:enclosure')) found.push(rdfEnclosure(element));
	return distinctEnclosures(found);
}

const isPlayable = (content: XmlElement): boolean =>
	/^(?:audio|video)\b/i.test(content.attribute('type')?.trim() || (content.attribute('medium') ?? ''));

function isPicture(content: XmlElement): boolean {
	const medium = content.attribute('medium');
	const enclosure = medium ? null : contentEnclosure(content);
	if (!enclosure) return medium === 'image';
	return (
		isImage(enclosure) || (!enclosure.type && !content.attribute('duration') && !!content.attribute('width'))
	);
}

const podcastImage = (image: XmlElement): string | null =>
	publishedUrl(image.attribute('href') ?? image.text, image.baseUrl);

function findImage(
	item: XmlElement,
	contents: readonly XmlElement[],
	enclosures: Enclosure[],
): string | null {
	return (
		widest(contents.filter(isPicture).concat(mediaElements(item, 'media:thumbnail'))) ??
		item.first(['itunes:image', 'podcast:image'], podcastImage) ??
		enclosures.find(isImage)?.url ??
		item.first(['image'], plainImage)
	);
}

function findDetails(item: XmlElement, contents: readonly XmlElement[], link: string | null): Media | null {
	return mediaOrNull({
		durationSecs:
			item.first(['itunes:duration'], (element) => durationSecs(element.text)) ??
			durationSecs(contents.find((content) => content.attribute('duration'))?.attribute('duration')),
		episode: item.first(['itunes:episode', 'podcast:episode'], numberOf),
		season: item.first(['itunes:season', 'podcast:season'], numberOf),
		videoId: item.first(['yt:videoid'], (element) => label(element.text)) ?? youTubeId(link),
	});
}

/** What RSS enclosures, Atom links, Media RSS, iTunes, podcast and YouTube tags say of an item. */
export function findMedia(
	item: XmlElement,
	atomLinks: readonly XmlElement[],
	link: string | null,
): Pick<FeedItem, 'enclosures' | 'imageUrl' | 'media'> {
	const contents = mediaElements(item, 'media:content');
	const declared = declaredEnclosures(item, atomLinks);
	return {
		// Media RSS mostly repeats the enclosure or adds pictures, so it counts only where it is the media.
		enclosures:
			declared.length > 0 ? declared : distinctEnclosures(contents.filter(isPlayable).map(contentEnclosure)),
		imageUrl: findImage(item, contents, declared),
		media: findDetails(item, contents, link),
	};
}
