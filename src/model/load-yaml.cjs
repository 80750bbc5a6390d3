// Most runs need no YAML, and its callers cannot await an import. Only CommonJS loads synchronously.
exports.loadYaml = () => require('yaml');
