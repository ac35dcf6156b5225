// Fairfeed's tools in the Vercel AI SDK, through its own MCP client: npm install @ai-sdk/mcp
import { env, stdout } from 'node:process';
import { createMCPClient } from '@ai-sdk/mcp';

const client = await createMCPClient({
  transport: {
    type: 'http',
    url: `${env.FAIRFEED_URL}/mcp?detail=brief`,
    headers: { Authorization: `Bearer ${env.FAIRFEED_TOKEN}` },
  },
});
try {
  const tools = await client.tools();

  // Give `tools` to generateText. This calls one as the model would.
  const { content } = await tools.stack_check.execute({ models: ['gpt-4o'] }, { toolCallId: 'example', messages: [] });
  stdout.write(`${content[0].text}\n`);
} finally {
  await client.close();
}
