"""From pasted text, CSV, xlsx, ods or Foundry's JSON to plain cells."""
