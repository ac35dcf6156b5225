import { writeFileSync } from 'node:fs';
import { writeSourcesPage } from './sources-page';

writeFileSync('docs/operators/sources.md', writeSourcesPage());
