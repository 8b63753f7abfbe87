"""All the Python that differs on a phone alone. The service worker calls `phone.Phone`."""
