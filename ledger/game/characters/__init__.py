"""New characters and creatures, and changes that the Warden makes to a sheet by hand."""
