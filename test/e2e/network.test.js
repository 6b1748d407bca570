const { redirect, startServer } = require('../support/feed-server');
const { posts, rss } = require('../support/feeds');
const { startN8n } = require('./support/n8n-server');
const { actionNode, triggerNode, webhookNode, withBranches } = require('./support/workflows');

const FEED = rss(posts(1, 1));
const TOKEN = 'private-feed-token';

let n8n, allowed;
beforeAll(async () => {
	allowed = await startServer({
		'/feed': FEED,
		'/private': ({ headers }, response) =>
			headers.authorization === `Bearer ${TOKEN}` ? response.end(FEED) : response.writeHead(401).end(),
	});
	const env = { N8N_SSRF_PROTECTION_ENABLED: 'true', N8N_SSRF_ALLOWED_IP_RANGES: `${allowed.host}/32` };
	n8n = await startN8n({ env });
});
afterAll(() => n8n?.stop());

const runAction = async (parameters, rest) =>
	n8n.api.runInProduction(
		await n8n.api.createAndPublish(withBranches(webhookNode(), actionNode(parameters, rest))),
	);

async function runTrigger(parameters) {
	const { id } = await n8n.api.createAndPublish(withBranches(triggerNode(parameters)));
	const execution = await n8n.api.waitForExecution(id);
	await n8n.api.unpublish(id);
	return execution;
}

describe("with n8n's SSRF protection on", () => {
	test.each([
		['action', runAction],
		['trigger', runTrigger],
	])('the %s reaches no blocked host by address, name or redirect', async (_, run) => {
		const blocked = await startServer({ '*': FEED }, { host: '127.0.0.1' });
		allowed.routes['/moved'] = redirect(blocked.url());
		const urls = [
			allowed.url(),
			blocked.url(),
			`http://localhost:${blocked.port}/feed`,
			allowed.url('/moved'),
		];
		// The node's own rule allows these hosts, so only n8n's policy can refuse them.
		const options = { allowPrivateHosts: '127.0.0.1, localhost', hostDelayMs: 0 };
		const execution = await run({ feedUrls: urls.join('\n'), options });
		const statuses = execution.rows('Feeds').map(({ status }) => status);
		expect(statuses).toEqual(['ok', 'blocked-address', 'blocked-address', 'blocked-address']);
		expect(blocked.requests).toEqual([]);
	});
});

describe('the feed credential', () => {
	const dataFor = (server, changes) => ({
		hosts: server.host,
		authType: 'bearer',
		token: TOKEN,
		testUrl: server.url('/private'),
		...changes,
	});
	const testCredential = async (data) => {
		const { feedWatchApi } = await n8n.api.createCredential('feedWatchApi', data);
		const credentials = { ...feedWatchApi, type: 'feedWatchApi', data };
		return n8n.api.request('POST', '/rest/credentials/test', { credentials });
	};

	test('passes its test with the right token', async () => {
		expect(await testCredential(dataFor(allowed))).toMatchObject({ status: 'OK' });
	});

	test('fails its test with a wrong one, and says why', async () => {
		const result = await testCredential(dataFor(allowed, { token: 'wrong' }));
		expect(result).toMatchObject({ status: 'Error', message: expect.stringContaining('401') });
	});

	test("is held to n8n's SSRF protection in its test", async () => {
		const blocked = await startServer({ '*': FEED });
		expect(await testCredential(dataFor(blocked))).toMatchObject({ status: 'Error' });
		expect(blocked.requests).toEqual([]);
	});

	test('opens a private feed, and is not stored with the execution', async () => {
		const credentials = await n8n.api.createCredential('feedWatchApi', dataFor(allowed));
		const parameters = { feedUrls: allowed.url('/private'), authentication: 'feedCredential' };
		const execution = await runAction(parameters, { credentials });
		expect(execution.titles('Items')).toEqual(['Post 1']);
		expect(JSON.stringify(execution) + n8n.log).not.toContain(TOKEN);
	});
});
