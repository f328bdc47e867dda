"""The pages for a whole room. They all run in the server's own process, so no browser is ever given a kernel."""
