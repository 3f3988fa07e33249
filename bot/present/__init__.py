"""Results into messages. The only place that decides who sees a reply."""
