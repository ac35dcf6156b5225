import { dayAgo, daysAgo, type Sample } from '../sample';

// No real CVE has the year 1990, so a sample can never be taken for one. The last is a stand-in that the examples ask about.
const ENTRIES = [
  { cveID: 'CVE-1990-1001', product: 'Sample Agent Flow', age: 2, ransomware: 'Unknown' },
  { cveID: 'CVE-1990-1002', product: 'Sample Model Server', age: 9, ransomware: 'Known' },
  { cveID: 'CVE-1990-1003', product: 'Sample Gateway', age: 40, ransomware: 'Unknown' },
  { cveID: 'CVE-2025-3248', vendor: 'Langflow', product: 'Langflow', age: 35, ransomware: 'Unknown' },
];

export const cisaKev: Sample = (now, cast) =>
  [20, 0].map((capturedAge) => ({
    url: 'https://www.cisa.gov/sites/default/files/feeds/known_exploited_vulnerabilities.json',
    capturedAt: daysAgo(now, capturedAge),
    body: {
      catalogVersion: `sample-${dayAgo(now, capturedAge)}`,
      dateReleased: daysAgo(now, capturedAge).toISOString(),
      vulnerabilities: cast(ENTRIES, ENTRIES.slice(0, -1))
        .filter(({ age }) => age >= capturedAge)
        .map(({ cveID, vendor = 'Sample Corp', product, age, ransomware }) => ({
          cveID,
          vendorProject: vendor,
          product,
          vulnerabilityName: `${product} Code Injection Vulnerability`,
          dateAdded: dayAgo(now, age),
          shortDescription: `Invented sample: ${product} runs code from a crafted request.`,
          requiredAction: 'None: this entry is invented.',
          dueDate: dayAgo(now, age - 21),
          knownRansomwareCampaignUse: ransomware,
          notes: '',
          cwes: ['CWE-94'],
        })),
    },
  }));
