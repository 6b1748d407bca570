import { hexHash } from '../text/hash';

// Stored history is found by these names, so they can never change without a migration.

export const STORE_NAME = /^(?=.{1,63}$)[a-z\d]+(?:-+[a-z\d]+)*$/;
export const STORIES_KEY = 'stories';

export function nodeKey(workflowId: string, nodeId: string): string {
	return hexHash(`${workflowId}\n${nodeId}`, 24);
}

/** A folder under the file store's root, or the `store` column in Postgres. */
export function storeId(name: string | null, node: string): string {
	return name ? `named/${name}` : `private/${node}`;
}

/** Two users of one URL get different feeds, but a new password changes nothing. */
export function feedKey(url: string, user = ''): string {
	return hexHash(`${url}\n${user}`, 24);
}

export function rotationKey(node: string): string {
	return `rotation-${node}`;
}
