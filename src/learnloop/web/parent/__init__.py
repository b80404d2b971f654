"""The parent's pages, under /parent. `page.py` says how a page and its forms are put together."""

from fastapi import APIRouter

from learnloop.web.parent import (
    classes,
    devices,
    family,
    goals,
    homework,
    notes,
    packs,
    pin,
    progress,
    record,
    words,
    worksheets,
)

router = APIRouter()
for job in (
    family,
    progress,
    goals,
    homework,
    words,
    worksheets,
    record,
    notes,
    classes,
    packs,
    devices,
    pin,
):
    router.include_router(job.router)
