export async function pause() {
  await new Promise((resolve) => setTimeout(resolve, 500));
}
