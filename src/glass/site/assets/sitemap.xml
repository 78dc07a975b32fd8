<?xml version="1.0" encoding="UTF-8"?>
<!-- <meta name="generator" content="glass"> -->
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
{% for url in urls %}
<url><loc>{{ url }}</loc></url>
{% endfor %}
</urlset>
