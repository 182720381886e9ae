export const settle = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));
