"""The stand-in: enough of Discord, over real HTTP and a real websocket."""
