import type { FeedDetails } from './feed';
import type { Fingerprint, Validators } from './record';

/** One item at one place in a feed. */
export interface Sighting {
	print: Fingerprint;
	position: number;
	/** It passes the filters. */
	wanted: boolean;
	/** A hash of its title and link, or 0 when stories aren't compared. */
	story: number;
}

/** What deciding needs of one read of a feed. It keeps no part of the body. */
export interface Reading extends FeedDetails {
	whole: boolean;
	sightings: Sighting[];
	itemsFound: number;
	bodyHash: string | null;
	validators: Validators | null;
	/** The request carried validators. */
	conditional: boolean;
}
