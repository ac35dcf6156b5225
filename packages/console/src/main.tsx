import { render, type JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import 'uplot/dist/uPlot.min.css';
import { Account } from './account/account';
import { useSandbox } from './api';
import { Bill } from './jobs/bill';
import { Choose } from './jobs/choose';
import { Gate } from './jobs/gate';
import { Home } from './jobs/home';
import './style.css';
import { Catalog } from './views/catalog';
import { Freshness } from './views/freshness';
import { Frontier } from './views/frontier';
import { Models } from './views/models';
import { Prices } from './views/prices';
import { ReceiptChecker } from './views/receipt-checker';
import { Status } from './views/status';

const VIEWS = [
  { id: 'home', tab: 'Home', title: 'Answers that an agent can act on', View: Home },
  { id: 'choose', tab: 'Choose', title: 'Choose a deployment for a workload', View: Choose },
  { id: 'bill', tab: 'Bill', title: 'Price a usage log', View: Bill },
  { id: 'gate', tab: 'Gate', title: "Check a repository's packages and models", View: Gate },
  { id: 'models', tab: 'Models', title: 'Models and deployments', View: Models },
  { id: 'status', tab: 'Status', title: 'Provider status', View: Status },
  { id: 'prices', tab: 'Prices', title: 'Price history', View: Prices },
  { id: 'frontier', tab: 'Frontier', title: 'Price and capability', View: Frontier },
  { id: 'api', tab: 'API', title: 'API reference', View: Catalog },
  { id: 'freshness', tab: 'Freshness', title: 'How fresh the data is', View: Freshness },
  { id: 'receipts', tab: 'Receipts', title: 'Check a receipt', View: ReceiptChecker },
  { id: 'account', tab: 'Account', title: 'Your account', View: Account },
] as const;

function viewInAddress(): (typeof VIEWS)[number] {
  const wanted = location.hash.slice(1) || (location.pathname.startsWith('/docs') ? 'api' : '');
  return VIEWS.find(({ id }) => id === wanted) ?? VIEWS[0];
}

function App(): JSX.Element {
  const [view, setView] = useState(viewInAddress);
  const heading = useRef<HTMLHeadingElement>(null);
  const isSandbox = useSandbox();
  useEffect(() => {
    addEventListener('hashchange', () => {
      setView(viewInAddress());
      heading.current?.focus();
    });
  }, []);
  useEffect(() => void (document.title = `${view.title} · Fairfeed`), [view]);

  return (
    <>
      <header>
        <h1>Fairfeed</h1>
        <p class="soft">
          Prices, outages and risks of AI models and packages, sold per call to agents and to the people who run them.{' '}
          {isSandbox && (
            <strong class="warn">This is a sandbox: send it no real money. Some of its data may be invented.</strong>
          )}
        </p>
        <nav aria-label="Views">
          {VIEWS.map(({ id, tab }) => (
            <a key={id} href={`#${id}`} aria-current={id === view.id ? 'page' : undefined}>
              {tab}
            </a>
          ))}
        </nav>
      </header>
      <main>
        <h2 ref={heading} tabIndex={-1}>
          {view.title}
        </h2>
        <view.View />
      </main>
      <footer>
        For agents: <a href="/llms.txt">llms.txt</a> · <a href="/openapi.json">OpenAPI</a> · MCP at <code>/mcp</code> ·{' '}
        <a href="/api/payment/info">how to pay</a>
      </footer>
    </>
  );
}

render(<App />, document.body);
