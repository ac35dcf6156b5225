import { writeFileSync } from 'node:fs';
import { settingsPage } from './settings-page';

writeFileSync('docs/operators/settings.md', settingsPage());
