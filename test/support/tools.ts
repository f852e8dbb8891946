import { toolPath } from "../../eval/lab/tools.js";

/** Whether PyTorch is installed for `what`. In CI it must be. */
export function hasPyTorch(what) {
  try {
    return Boolean(toolPath("reader"));
  } catch (error) {
    if (process.env.CI) throw error;
    console.warn(`\nThe test of ${what} is left out. ${error.message}\n`);
    return false;
  }
}
