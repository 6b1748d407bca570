// All that the nodes use of the engine. They load it on their first run, not with n8n.
import type * as Postgres from '../history/postgres-store';

export { basicCredential, queryCredential } from '../fetch/authorization';
export { readAckToken } from '../history/ack-token';
export { FileStore } from '../history/file-store';
export { nodeKey, STORE_NAME, storeId } from '../history/keys';
export { feedName } from '../output/feed-name';
export { parseListFile } from '../parse/parse-document';
export { escapeHtml } from '../text/html-text';
export { hostList } from '../text/host-list';
export { countOf } from '../text/plain-text';
export { fieldEntries, listEntries } from '../text/url-list';
export { acknowledge } from './acknowledge';
export { checkCredential } from './check-credential';
export { runLatestPoll } from './overlapping-polls';
export { runFeeds } from './run-feeds';

export const openPostgresStore: typeof Postgres.PostgresStore.open = (...parameters) =>
	(require('../history/postgres-store') as typeof Postgres).PostgresStore.open(...parameters);
