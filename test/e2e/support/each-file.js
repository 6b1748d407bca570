const { closeServers } = require('../../support/feed-server');

// Longer than waitFor's limit, so that a failure says what it was waiting for.
jest.setTimeout(300_000);

afterAll(closeServers);
