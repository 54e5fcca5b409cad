export * from "../codemirror.js";
