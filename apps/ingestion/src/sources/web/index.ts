export * from './site-crawl';
