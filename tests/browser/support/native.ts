export function nativeBinary(): string {
  const binary = process.env.CORRIGO_BIN;
  if (!binary) throw new Error('Set CORRIGO_BIN to the path of the corrigo binary');
  return binary;
}
