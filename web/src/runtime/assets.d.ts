// The files other than scripts that the bundler lets the client import.

declare module "*.css";

declare module "*.md" {
  const text: string;
  export default text;
}

declare module "*.py" {
  const text: string;
  export default text;
}
