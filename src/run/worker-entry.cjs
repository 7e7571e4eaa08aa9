// Piscina loads its worker with require(). On Node 20, ending a thread in the middle of requiring an ES module
// aborts the whole process, which a short run can do. So it is given this file, which imports the real one.
const { workerData } = require("node:worker_threads");

const loading = import(workerData.workerUrl);

module.exports = async (chunk) => (await loading).default(chunk);
