"""Pictures, drawn with Pillow: values in, PNG bytes out."""
