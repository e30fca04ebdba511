// The least of a page that the preferences need. Import it first.
Object.assign(globalThis, { matchMedia: () => ({ matches: false, addEventListener() {} }) });
