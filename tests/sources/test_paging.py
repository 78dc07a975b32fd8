"""Made-up replies, in the shapes that real APIs use."""

import random

import pytest

from glass.errors import BlockError

A, B = [{"k": "a", "v": 1}], [{"k": "b", "v": 2}]
BOTH = [["k", "v"], ["a", 1], ["b", 2]]
NEXT = {"Link": '</2>; rel="next"'}


@pytest.fixture
def paged(fetch, server):
    """Serves its arguments as /1, /2 and so on. Each is a body, or headers and a body."""

    def paged(*pages, **settings):
        for number, page in enumerate(pages, 1):
            server.answers[f"/{number}"] = (200, *page) if isinstance(page, tuple) else (200, {}, page)
        return fetch("/1?key=SECRET", **settings)

    return paged


def ckan(records, link):
    fields = [{"id": "k"}, {"id": "v"}]
    result = {"fields": fields, "records": records, "_links": {"start": "/1", "next": link}, "total": 2}
    return {"success": True, "result": result}


FOLLOWED = {
    "GitHub": [({"Link": '</9?a=1,2>; rel="last", </2>; rel="next"'}, A), ({"Link": "</1>; rel=prev"}, B)],
    "GitHub search": [(NEXT, {"total_count": 2, "items": A}), {"total_count": 2, "items": B}],
    "several relations": [({"Link": '</2>; title="a, b; rel=up"; REL="last Next"'}, A), B],
    "Sentry": [(NEXT, A), ({"Link": '</3>; rel="next"; results="false"'}, B)],
    "Django REST": [{"count": 2, "next": "/2", "results": A}, {"count": 2, "next": None, "results": B}],
    "a count of each page": [{"count": 1, "next": "/2", "data": A}, {"count": 1, "next": "", "data": B}],
    "OData": [{"@odata.count": 2, "@odata.nextLink": "2", "value": A}, {"value": B}],
    "OData 2": [{"d": {"results": A, "__next": "/2"}}, {"d": {"results": B}}],
    "empty pages": [
        {"value": [], "@odata.nextLink": "/2"},
        {"value": A, "@odata.nextLink": "/3"},
        {"value": [], "@odata.nextLink": "/4"},
        {"value": B, "@odata.nextLink": "/5"},
        {"value": []},
    ],
    "JSON:API": [{"data": A, "links": {"next": {"href": "/2"}}}, {"data": B, "links": {"next": None}}],
    "HAL": [
        {"_embedded": {"shops": A}, "_links": {"next": {"href": "/2"}}},
        {"_embedded": {"shops": B}, "_links": {"next": {"href": "/3"}}},
        {"_links": {"self": {"href": "/3"}}},
    ],
    "Facebook": [{"data": A, "paging": {"next": "/2"}}, {"data": B, "paging": {"cursors": {"after": "x"}}}],
    "nested": [{"data": A, "meta": {"pagination": {"links": {"next": "/2"}}}}, {"data": B}],
    "Salesforce": [{"totalSize": 2, "nextRecordsUrl": "/2", "records": A}, {"totalSize": 2, "records": B}],
    "a list of links": [{"items": A, "links": [{"rel": "next", "href": "/2"}]}, {"items": B, "links": []}],
    "a feed": [{"data": A, "next": "/2"}, {"data": B, "next": "/3"}, {"data": [], "next": "/3"}],
    "columns": [
        {"columns": ["k", "v"], "data": [["a", 1]], "next": "/2"},
        {"columns": ["k", "v"], "data": [["b", 2]]},
    ],
    "CSV": [(NEXT, b"k,v\na,1\n"), ({"Link": "</3>; rel=next"}, b"v,k\n2,b\n"), b"k,v\n"],
    "JSON Lines": [(NEXT | {"Content-Type": "application/x-ndjson"}, A[0]), B[0]],
}


@pytest.mark.parametrize("pages", FOLLOWED.values(), ids=FOLLOWED)
def test_links_are_followed(paged, server, pages):
    assert paged(*pages) == BOTH
    assert len(server.requests) == len(pages)


def test_pages_with_a_path(paged):
    assert paged(ckan(A, "/2"), ckan(B, "/3"), ckan([], "/4"), options="path: result.records") == BOTH


def test_pages_of_single_values(paged):
    assert paged({"names": ["a"], "next": "/2"}, {"names": ["b"], "next": None}) == [["value"], ["a"], ["b"]]


def test_pages_are_typed_together(paged):
    rows = paged((NEXT, b"day,v\n01/02/2026,1\n"), b"day,v\n25/02/2026,2\n")
    assert rows[1:] == [["2026-02-01", 1], ["2026-02-25", 2]]


def test_any_cut_into_pages_gives_the_same_rows(paged):
    chance = random.Random(1)
    for _ in range(5):
        rows = [{"n": n, chance.choice("abc"): chance.choice([None, 1.5, 7])} for n in range(12)]
        cuts = [0, *sorted(chance.choices(range(13), k=4)), 12]
        pages = [
            {"count": 12, "next": f"/{at + 2}" if at < 4 else None, "results": rows[cuts[at] : cuts[at + 1]]}
            for at in range(5)
        ]
        assert paged(*pages) == paged(rows)


REFUSED = {
    "Cloudflare": ({"result": A, "result_info": {"page": 1, "total_pages": 5}}, "'total_pages'"),
    "NOAA": ({"results": A, "metadata": {"resultset": {"offset": 1, "count": 50}}}, "'count'"),
    "Spring Data": ({"content": A, "last": False}, "'last'"),
    "Stripe": ({"object": "list", "url": "/1", "has_more": True, "data": A}, "'has_more'"),
    "Notion": ({"results": A, "next_cursor": "abc", "has_more": True}, "'has_more'"),
    "Airtable": ({"records": A, "offset": "itrA/recB"}, "'offset'"),
    "Google": ({"items": A, "nextPageToken": "abc"}, "'nextPageToken'"),
    "Slack": ({"members": ["a"], "response_metadata": {"next_cursor": "abc"}}, "'next_cursor'"),
    "a page number": ({"data": A, "next": 2}, "'next'"),
    "a cursor": ({"data": A, "next": "YWJj"}, "'next'"),
    "GraphQL": ({"data": {"runs": {"nodes": A, "pageInfo": {"hasNextPage": True}}}}, "'hasNextPage'"),
    "ArcGIS": ({"features": A, "exceededTransferLimit": True}, "'exceededTransferLimit'"),
    "ArcGIS GeoJSON": ({"features": A, "properties": {"exceededTransferLimit": True}}, "only part"),
    "World Bank": ([{"page": 1, "pages": 3, "per_page": "1", "total": 3}, A], "1 of the 3 pages"),
    "Jira": ({"isLast": False, "values": A}, "'isLast'"),
    "a count": ({"count": 250, "next": None, "results": A}, "1 of the 250 rows that 'count'"),
    "a count that is also a sum": ({"count": 3, "limit": 2, "results": A + B}, "2 of the 3 rows"),
    "Elasticsearch": ({"hits": {"total": {"value": 9}, "hits": A}}, "1 of the 9 rows"),
    "GitHub search": ((NEXT, {"incomplete_results": True, "items": A}), "'incomplete_results'"),
    "a total header": (({"X-Total-Count": "9"}, b"k,v\na,1\n"), "1 of the 9 rows"),
    "PostgREST": (({"Content-Range": "0-0/9"}, A), "1 of the 9 rows"),
    "Socrata": (({"X-SODA2-Fields": '["k","v"]'}, A * 1000), r"\$limit"),
    "only errors": ({"errors": [{"message": "bad key SECRET"}]}, "failure under 'errors'"),
    "errors as text": ({"errors": ["SECRET"], "data": None}, "failure under 'errors'"),
    "errors beside data": ({"errors": [{"message": "x"}], "data": {"runs": A}}, "failure under 'errors'"),
    "ArcGIS error": ({"error": {"code": 400, "message": "SECRET"}}, "failure under 'error'"),
    "World Bank error": ([{"message": [{"id": "120", "key": "Invalid value"}]}], "failure under 'message'"),
    "a loop": ({"data": A, "next": "/1?key=SECRET#again"}, "already read"),
    "another host": ({"data": A, "next": "https://other.test/SECRET"}, "next page at the host 'other.test'"),
    "a file": ({"data": A, "next_url": "file:///SECRET"}, "no web address"),
    "a broken link": ({"data": A, "next": "https://[SECRET"}, "no web address"),
    "a missing page": ({"data": A, "next": "/gone"}, "answered 404"),
}


@pytest.mark.parametrize(("page", "message"), REFUSED.values(), ids=REFUSED)
def test_part_of_a_result_is_an_error(paged, page, message):
    with pytest.raises(BlockError, match=message) as caught:
        paged(page)
    assert "SECRET" not in caught.value.message


@pytest.mark.parametrize(
    ("second", "message"),
    [
        ({"data": B, "next": "/1?key=SECRET"}, "page 2 .* already read"),
        ({"data": B, "has_more": True}, "page 2 .*'has_more'"),
        ({"data": B}, "2 of the 3 rows"),
        ({"errors": [{"message": "x"}]}, "page 2 .* failure"),
        ({"detail": "Throttled"}, "page 2 .* does not hold rows"),
        ({"state": "busy", "data": None}, "page 2 .* does not hold rows"),
        ({"status": "error", "message": "busy", "data": []}, "page 2 .* failure"),
        (b"", "page 2 .* does not hold rows"),
        (b"<html>Sign in", "page 2 .* does not hold rows"),
        (b'{"data": [', "page 2 .* not valid JSON"),
    ],
)
def test_a_bad_later_page_fails_the_whole(paged, second, message):
    with pytest.raises(BlockError, match=message):
        paged({"data": A, "next": "/2", "count": 3, "state": "ok"}, second)


def test_a_last_page_of_one_line(paged):
    assert paged((NEXT, b'{"v": 1}\n{"v": 2}\n'), b'{"v": 3}\n') == [["v"], [1], [2], [3]]


def test_a_complaint_after_a_bare_list_is_no_row(paged):
    with pytest.raises(BlockError, match="page 2"):
        paged((NEXT, [{"message": "Fix a typo"}]), {"message": "Rate limit exceeded"})


def test_a_page_of_csv_without_its_header(paged):
    with pytest.raises(BlockError, match=r"page 2 .* columns of the first"):
        paged((NEXT, b"k,v\na,1\n"), b"b,2\n")


def test_a_path_to_another_list_than_the_paged_one(paged):
    reply = {"count": 9, "results": [{"parts": A + B}], "facets": A + B}
    for path in ("facets", "results.0.parts"):
        assert paged(reply, options=f"path: {path}") == BOTH
        with pytest.raises(BlockError, match="`path` leads away"):
            paged(reply | {"next": "/2"}, options=f"path: {path}")


@pytest.mark.parametrize(
    "beside",
    [
        {"count": 2, "next": None, "previous": None},
        {"has_more": False, "next_cursor": "abc"},
        {"offset": 0, "limit": 100, "next_page": None, "errors": [], "error": None},
        {"offset": "", "cursor": None, "next": False, "error": "none"},
        {"total": 3},
        {"pages": 320},
        {"meta": {"page": 1, "pages": 1, "next_cursor": ""}},
        {"author": {"count": 90, "next": "/2"}},
    ],
)
def test_a_whole_reply(paged, beside):
    assert paged({"data": A + B} | beside) == BOTH


@pytest.mark.parametrize(
    ("reply", "count"),
    [
        ([{"next": "/2", "count": 90, "has_more": True, "errors": ["x"]}], 1),
        ({"results": [{"next": "/2", "count": 90}]}, 1),
        ({"next": ["/2", "/3"], "count": [90, 91], "errors": [1, 2]}, 2),
        ({"next": "Tuesday", "count": 90, "errors": 4}, 3),
        ({"next": {"count": 90}, "last": {"count": 80}}, 2),
        (b"next,count\n/2,90\n", 1),
        (({"X-SODA2-Fields": "[]"}, A * 999), 999),
    ],
)
def test_fields_within_the_rows_are_data(paged, reply, count):
    assert len(paged(reply)) == 1 + count


def test_errors_can_be_asked_for(paged):
    assert paged({"errors": A + B}, options="path: errors") == BOTH


def test_a_wrong_path_is_reported_at_its_line(paged):
    with pytest.raises(BlockError, match="did you mean 'data'") as caught:
        paged({"data": A}, options="\n  path: dat")
    assert caught.value.line == 2


@pytest.mark.parametrize("limit", ["url_bytes = 1000", "url_seconds = 1"])
@pytest.mark.slow
def test_the_limits_end_endless_pages(fetch, server, limit):
    server.answers["/x"] = lambda _: (200, {}, {"data": A, "next": f"?page={len(server.requests)}"})
    with pytest.raises(BlockError, match=limit.split()[0]):
        fetch("/x", limits=limit)


def test_the_limit_on_rows_holds_for_all_pages(paged):
    with pytest.raises(BlockError, match=r"at least 4 rows.*`rows`"):
        paged((NEXT, A + B), A + B, limits="rows = 3")


def test_a_record_that_slides_onto_the_next_page_is_read_once(paged):
    first, second, third = ({"id": number, "v": 5} for number in (1, 2, 3))
    assert paged((NEXT, [first, second]), [second, third]) == [["id", "v"], [1, 5], [2, 5], [3, 5]]


def test_equal_rows_with_no_id_of_their_own_are_kept(paged):
    assert paged((NEXT, A), A)[1:] == [["a", 1]] * 2
    sale = {"id": 7, "v": 5}
    assert paged((NEXT, [sale, sale]), [sale])[1:] == [[7, 5]] * 3
